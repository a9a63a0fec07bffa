// Sums mass, momenta and energies, in double precision.
#include "output/shared.h"
#define WIDTH TOTALS
#define FOLDS_EXTREMES 0
#include "output/values.glsl"

uniform bool carries_affine;

dvec3 widen(dvec2 v) {
    return dvec3(v, 0.0);
}

dvec3 widen(dvec3 v) {
    return v;
}

// The second moment D of the spline along each axis, in m^2.
dvec3 spline_moment(Record r) {
    dvec3 t = widen(dvecd(place_of(r).fraction)) / double(ONE_CELL);
    dvec3 in_cells = SUPPORT == 2 ? t * (1.0 - t) : dvec3(SUPPORT == 3 ? 0.25lf : 1.0lf / 3.0lf);
    return in_cells * exact_dx * exact_dx;
}

// The affine field C acts like a cloud of mass whose variance is D.
void measure_particle(Record r) {
    Fields f = unpack(r);
    double mass = double(f.mass);
    dvec3 x = widen(f.position), v = dvec3(widen(f.velocity)), moment = spline_moment(r);
    mat3 C = carries_affine ? widen(f.affine) : mat3(0.0);
    dvec3 bx = dvec3(C[0]) * moment.x, by = dvec3(C[1]) * moment.y, bz = dvec3(C[2]) * moment.z;
    double affine = dot(dvec3(C[0]), bx) + dot(dvec3(C[1]), by) + dot(dvec3(C[2]), bz);
    dvec3 spin = dvec3(by.z - bz.y, bz.x - bx.z, bx.y - by.x);
    put_value(TOTAL_MASS, mass);
    put_value(TOTAL_KINETIC_ENERGY, 0.5lf * mass * dot(v, v));
    put_value(TOTAL_AFFINE_ENERGY, 0.5lf * mass * affine);
    put_value(TOTAL_ELASTIC_ENERGY, f.elastic_energy);
    put_value(TOTAL_HEAT, f.heat);
    put_value(TOTAL_MOMENTUM, mass * v);
    put_value(TOTAL_MOMENT, mass * x);
    put_value(TOTAL_ANGULAR_MOMENTUM, mass * (cross(x, v) + spin));
}

#include "output/fold.glsl"
