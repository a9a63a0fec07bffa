// Begins a step: keeps the advecting velocity, and finds its curl and the blocked cells.
layout(local_size_x = 128) in;

#include "physics/air/bodies.glsl"

vec3 middle_velocity(ivecd cell) {
    ivecd nearest = unflatten(nearest_cell(cell), air_size);
    vec3 velocity = vec3(0.0);
    for (int axis = 0; axis < DIM; axis++) {
        float sum = AIR(axis, flatten(nearest, air_size)) + AIR(axis, index_above(nearest, axis));
        velocity += 0.5 * sum * widen(vecd(unit_along(axis)));
    }
    return velocity;
}

vec3 curl_at(ivecd cell) {
    vec3 curl = vec3(0.0);
    for (int axis = 0; axis < DIM; axis++) {
        ivecd step = unit_along(axis);
        vec3 rise = middle_velocity(cell + step) - middle_velocity(cell - step);
        curl += cross(widen(vecd(step)), rise) / (2.0 * air_spacing[axis]);
    }
    return curl;
}

// A wall that is thinner than a cell blocks all the cells that it passes near, to leave no holes.
bool blocks(uint c, vecd x, float reach) {
    vec4 surface = collider_at(c, x);
    if (surface.w < 0.0 || surface.w >= reach || has_flag(c, IS_THIN)) {
        return surface.w < (has_flag(c, IS_THIN) ? reach : 0.0);
    }
    return collider_at(c, x - 2.0 * reach * vecd(surface)).w > 0.0;
}

uint obstacle_in(ivecd cell) {
    vecd x = (vecd(cell) + 0.5) * air_spacing;
    float reach = 0.55 * max(air_spacing.x, max(air_spacing.y, air_spacing[DIM - 1]));
    uint found = 0u;
    for (uint c = 0u; c < collider_count; c++) {
        if (!has_flag(c, IS_SINK) && bodies[c].is_small == 0u && may_reach(c, x, reach) &&
            blocks(c, x, reach)) {
            found = c + 1u;
        }
    }
    return found;
}

void main() {
    OWN_CELL(i, cell)
    float crossings = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        WORK(ADVECTING + axis, i) = AIR(axis, i);
        if (is_in_air(cell)) {
            crossings +=
                max(abs(AIR(axis, i)), abs(AIR(axis, index_above(cell, axis)))) / air_spacing[axis];
        }
    }
    RAISE_SIZE(extrema.crossings, crossings)
    if (confinement > 0.0) {
        vec3 curl = curl_at(cell);
        for (int k = 0; k < 4; k++) {
            WORK(CURL + k, i) = vec4(curl, length(curl))[k];
        }
    }
    float obstacle = bool(OBSTACLES) && is_in_air(cell) ? float(obstacle_in(cell)) : 0.0;
    if (WORK(OBSTACLE, i) != obstacle) {
        WORK(OBSTACLE, i) = obstacle;
        extrema.has_new_obstacles = true;
    }
}
