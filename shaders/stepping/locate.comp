// Gives each particle that stays a point to be sorted by, and finds the points' bounds.
layout(local_size_x = 256) in;

#include "sim/fate.glsl"
#include "sim/position.glsl"
#include "stepping/gauges.glsl"

layout(std430) restrict writeonly buffer given_points {
    ivec4 given[];
};

uniform int point_bits; // of a cell
uniform float lead;     // cells per m/s: how far ahead of the particle its point is

void main() {
    uint i = thread_index();
    if (i >= particle_count) {
        return;
    }
    Record r = load_record(i);
    Place place = place_of(r);
    if (is_gone(r) || is_outside(place.fraction, faces_from(place.cell))) {
        given[i] = ivec4(0);
        return;
    }
    vecd ahead = lead > 0.0 ? clamp(lead * get_velocity(r), -2.0, 2.0) : vecd(0.0);
    place = place_beside(place.cell, place.fraction + ivecd(roundEven(ahead * float(ONE_CELL))));
    ivecd point = (place.cell << point_bits) + (place.fraction >> (FRACTION_BITS - point_bits));
    given[i] = ivec4(widen(point), get_id(r));
    atomicAdd(GAUGE(KEPT), 1u);
    for (int axis = 0; axis < DIM; axis++) {
        atomicMax(GAUGE(LOWEST + axis), ~uint(point[axis]));
        atomicMax(GAUGE(HIGHEST + axis), uint(point[axis]));
    }
}
