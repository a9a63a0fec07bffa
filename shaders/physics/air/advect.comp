// Advects velocity, temperature and smoke as fluxes, so that each is conserved. The flux is of
// third order, with Koren's limiter (1993). Two dispatches make one step of Heun's method.
layout(local_size_x = 128) in;

#include "physics/air/regions.glsl"

uniform bool is_second;

// Beyond a wall, this is the nearest cell's value. Beyond any other side, it is the outside air's.
float value_at(int plane, ivecd cell) {
    cell = air_wrapped(cell);
    ivecd last = min(air_cells - 1 + unit_along(plane < DIM ? plane : -1), air_size - 1);
    for (int axis = 0; axis < DIM; axis++) {
        if (uint(cell[axis]) > uint(last[axis]) &&
            air_sides[2 * axis + int(cell[axis] > 0)] != SIDE_WALL) {
            return plane < DIM ? air_wind[plane] : 0.0;
        }
    }
    uint i = flatten(clamp(cell, ivecd(0), last), air_size);
    return is_second ? WORK(HALFWAY + plane, i) : AIR(plane, i);
}

float advecting_at(int axis, ivecd cell) {
    ivecd last = min(air_cells - 1 + unit_along(axis), air_size - 1);
    return WORK(ADVECTING + axis, flatten(clamp(air_wrapped(cell), ivecd(0), last), air_size));
}

// The speed through the low side of a control volume. A velocity's is centred on its face.
float speed_into(int plane, ivecd cell, int axis) {
    float own = advecting_at(axis, cell);
    return plane < DIM ? 0.5 * (own + advecting_at(axis, cell - unit_along(plane))) : own;
}

// `values` are those of the two control volumes on each side.
float flux_of(float speed, vec4 values) {
    vec3 line = speed > 0.0 ? values.xyz : values.wzy;
    float behind = line.y - line.x, ahead = line.z - line.y;
    float slope = min(min(abs(behind), abs(ahead)), (abs(behind) + 2.0 * abs(ahead)) / 6.0);
    return speed * (line.y + (behind * sign(ahead) > 0.0 ? sign(ahead) * slope : 0.0));
}

float rate_of(int plane, ivecd cell, float own) {
    float rate = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        ivecd step = unit_along(axis);
        vec2 below = vec2(value_at(plane, cell - 2 * step), value_at(plane, cell - step));
        vec2 above = vec2(value_at(plane, cell + step), value_at(plane, cell + 2 * step));
        rate += (flux_of(speed_into(plane, cell, axis), vec4(below, own, above.x)) -
                 flux_of(speed_into(plane, cell + step, axis), vec4(below.y, own, above))) /
                air_spacing[axis];
    }
    return rate;
}

void main() {
    OWN_CELL(i, cell)
    // Squeezing thickens the smoke, but must not make the air faster or warmer.
    float squeeze = bool(OBSTACLES) ? kept_divergence(i, BEFORE_ADVECTION) : 0.0;
    for (int plane = 0; plane < ADVECTED; plane++) {
        if (plane < DIM ? has_face(cell, plane) : is_in_air(cell)) {
            float own = value_at(plane, cell), later = own + seconds * rate_of(plane, cell, own);
            later += plane == SMOKE ? 0.0 : seconds * squeeze * own;
            if (is_second) {
                AIR(plane, i) = 0.5 * (AIR(plane, i) + later);
            } else {
                WORK(HALFWAY + plane, i) = later;
            }
        }
    }
}
