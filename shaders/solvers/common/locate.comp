// Gives each remaining particle a point by which to sort it, and finds the points' bounds.
layout(local_size_x = 256) in;

#include "solvers/common/gauges.glsl"
#include "world/fate.glsl"
#include "world/position.glsl"

layout(std430) restrict writeonly buffer given_points {
    ivec4 given[];
};

uniform int point_bits; // in the fraction of a cell
uniform float lead;     // cells per m/s: how far ahead of the particle its point is
uniform uint per_thread;

// The point's w is the particle's id, or 0 if it has been removed.
ivec4 point_for(Record r) {
    Place place = place_of(r);
    if (!is_present(r, place)) {
        return ivec4(0);
    }
    vecd ahead = lead > 0.0 ? clamp(lead * get_velocity(r), -2.0, 2.0) : vecd(0.0);
    place = place_beside(place.cell, place.fraction + ivecd(roundEven(ahead * float(ONE_CELL))));
    ivecd point = (place.cell << point_bits) + (place.fraction >> (FRACTION_BITS - point_bits));
    return ivec4(widen(point), get_id(r));
}

void main() {
    uint first = group_index() * 256u * per_thread, kept = 0u;
    uint end = min(first + 256u * per_thread, particle_count);
    uvecd lowest = uvecd(~0u), highest = uvecd(0u);
    for (uint i = first + gl_LocalInvocationIndex; i < end; i += 256u) {
        ivec4 point = point_for(load_record(i));
        given[i] = point;
        if (point.w != 0) {
            kept++;
            lowest = min(lowest, uvecd(point));
            highest = max(highest, uvecd(point));
        }
    }
    atomicAdd(GAUGE(GAUGE_KEPT), kept);
    for (int axis = 0; axis < DIM; axis++) {
        atomicMax(GAUGE(GAUGE_LOWEST + axis), ~lowest[axis]);
        atomicMax(GAUGE(GAUGE_HIGHEST + axis), highest[axis]);
    }
}
