// Sums mass, momenta and energies, in pairs of floats. Masses are scaled to the size of a density,
// and lengths are in cells from the domain's near corner, so that no scene leaves a float's range.
#include "output/shared.h"
#include "particles/fields.glsl"

#define WIDTH TOTALS
#define Value Pair
#define neutral_in(column) pair_of(0.0)
#define fold(column, a, b) plus(a, b)
#define as_result(value) binary64_of(value)

uniform bool carries_affine;
uniform float mass_scale; // a power of two

Pair measured[TOTALS];

void put_vector(int at, Pair3 v) {
    measured[at] = COMPONENT(v, x);
    measured[at + 1] = COMPONENT(v, y);
    measured[at + 2] = COMPONENT(v, z);
}

Pair3 exact_cells(Place place) {
    const int LAST_BITS = 0xff; // which a float of the fraction would round
    ivec3 fraction = widen(place.fraction);
    Pair3 cells =
        exact_sum(vec3(widen(place.cell - MARGIN)), vec3(fraction & ~LAST_BITS) / float(ONE_CELL));
    return plus(cells, vec3(fraction & LAST_BITS) / float(ONE_CELL));
}

// The second moment D of the spline along each axis.
vec3 spline_moment(Place place) {
    vec3 t = vec3(widen(place.fraction)) / float(ONE_CELL);
    return SUPPORT == 2 ? t * (1.0 - t) : vec3(float(SUPPORT) / 12.0);
}

// The affine field C acts like a cloud of mass whose variance is D.
void measure_particle(Record r) {
    Fields f = unpack(r);
    float mass = mass_scale * f.mass;
    Pair3 x = exact_cells(f.position), momentum = exact_product(vec3(mass), widen(f.velocity));
    mat3 C = carries_affine ? dx * widen(f.affine) : mat3(0.0);
    mat3 B = matrixCompMult(C, outerProduct(vec3(mass), spline_moment(f.position)));
    vec3 spin = vec3(B[1].z - B[2].y, B[2].x - B[0].z, B[0].y - B[1].x);
    measured[TOTAL_COUNT] = pair_of(1.0);
    measured[TOTAL_MASS] = pair_of(mass);
    measured[TOTAL_KINETIC_ENERGY] = dot_of(momentum, pair_of(0.5 * widen(f.velocity)));
    measured[TOTAL_AFFINE_ENERGY] = pair_of(0.5 * contract(C, B));
    measured[TOTAL_ELASTIC_ENERGY] = pair_of(mass_scale * f.elastic_energy);
    measured[TOTAL_HEAT] = times(heat_of(r, f.material - 1u), mass);
    put_vector(TOTAL_MOMENTUM, momentum);
    put_vector(TOTAL_MOMENT, times(x, vec3(mass)));
    put_vector(TOTAL_ANGULAR_MOMENTUM, plus(cross_of(x, momentum), spin));
}

#include "output/fold.glsl"
