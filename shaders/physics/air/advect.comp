// Advects velocity, temperature and smoke as fluxes, so that each is conserved. The flux is of
// third order, with Koren's limiter (1993). Two dispatches make one step of Heun's method.
layout(local_size_x = 128) in;

#include "lib/fetch.glsl"
#include "physics/air/regions.glsl"

// The air's own planes in the first dispatch, and HALFWAY in the second.
layout(std430) readonly buffer advected_planes {
    float advected[];
};

VIEW(samplerBuffer, advected_planes, float)
VIEW(samplerBuffer, air_work, float)
#define GIVEN(plane, i) FETCH(advected_planes, float, advected, uint(plane) * air_count + (i))
#define SPEED(axis, i) FETCH(air_work, float, work, uint(ADVECTING + axis) * air_count + (i))

uniform bool is_second;

// Another cell or face along an axis. Beyond a side, it is the nearest one.
struct Neighbour {
    uint offset;     // of its index
    bool is_outside; // it is beyond a side that is no wall, and so has the outside air's values
};

Neighbour neighbour_of(ivecd cell, int axis, int steps, bool is_face) {
    int wanted = air_wrapped(cell + steps * unit_along(axis))[axis];
    int nearest = clamp(wanted, 0, (is_face ? air_size[axis] : air_cells[axis]) - 1);
    return Neighbour(uint(nearest - cell[axis]) * flatten(unit_along(axis), air_size),
                     wanted != nearest &&
                         (steps < 0 ? air_sides[2 * axis] : air_sides[2 * axis + 1]) != SIDE_WALL);
}

float value_at(int plane, uint i, ivecd cell, int axis, int steps) {
    Neighbour other = neighbour_of(cell, axis, steps, plane == axis);
    float value = GIVEN(plane, i + other.offset);
    return !other.is_outside ? value : plane < DIM ? air_wind[min(plane, DIM - 1)] : 0.0;
}

// The speed through the low or the high side of a control volume. A velocity's is centred on its
// face.
float speed_through(int plane, uint i, ivecd cell, int axis, int is_high) {
    uint own = i + neighbour_of(cell, axis, is_high, true).offset, other = own;
    if (plane == axis) {
        other = i + neighbour_of(cell, axis, is_high - 1, true).offset;
    } else if (plane < DIM) {
        other += neighbour_of(cell, min(plane, DIM - 1), -1, false).offset;
        own += neighbour_of(cell, min(plane, DIM - 1), 0, false).offset;
    }
    return 0.5 * (SPEED(axis, own) + SPEED(axis, other));
}

// `values` are those of the two control volumes on each side.
float flux_of(float speed, vec4 values) {
    vec3 line = speed > 0.0 ? values.xyz : values.wzy;
    float behind = line.y - line.x, ahead = line.z - line.y;
    float slope = min(min(abs(behind), abs(ahead)), (abs(behind) + 2.0 * abs(ahead)) / 6.0);
    return speed * (line.y + (behind * sign(ahead) > 0.0 ? sign(ahead) * slope : 0.0));
}

float rate_along(int plane, uint i, ivecd cell, int axis, float own) {
    vec2 below = vec2(value_at(plane, i, cell, axis, -2), value_at(plane, i, cell, axis, -1));
    vec2 above = vec2(value_at(plane, i, cell, axis, 1), value_at(plane, i, cell, axis, 2));
    return (flux_of(speed_through(plane, i, cell, axis, 0), vec4(below, own, above.x)) -
            flux_of(speed_through(plane, i, cell, axis, 1), vec4(below.y, own, above))) /
           air_spacing[axis];
}

// Squeezing thickens the smoke, but must not make the air faster or warmer.
float later_value(int plane, uint i, ivecd cell, float squeeze) {
    float own = GIVEN(plane, i);
    float rate = rate_along(plane, i, cell, 0, own) + rate_along(plane, i, cell, 1, own);
#if DIM == 3
    rate += rate_along(plane, i, cell, 2, own);
#endif
    float later = own + seconds * (plane == SMOKE ? rate : rate + squeeze * own);
    return is_second ? 0.5 * (AIR(plane, i) + later) : later;
}

void main() {
    OWN_CELL(i, cell)
    float squeeze = bool(OBSTACLES) ? kept_divergence(i, BEFORE_ADVECTION) : 0.0;
    // The planes and the axes are spelled out, so that the compiler shares their neighbours.
    float later[ADVECTED] = float[](
        later_value(0, i, cell, squeeze), later_value(1, i, cell, squeeze),
#if DIM == 3
        later_value(2, i, cell, squeeze),
#endif
        later_value(EXCESS_TEMPERATURE, i, cell, squeeze), later_value(SMOKE, i, cell, squeeze));
    for (int plane = 0; plane < ADVECTED; plane++) {
        if (plane < DIM ? has_face(cell, plane) : is_in_air(cell)) {
            if (is_second) {
                AIR(plane, i) = later[plane];
            } else {
                WORK(HALFWAY + plane, i) = later[plane];
            }
        }
    }
}
