// Assembles the projection's Poisson problem. Its unknown is pressure times step over density.
layout(local_size_x = 128) in;

#include "numerics/poisson.glsl"
#include "physics/air/regions.glsl"

// A sealed region's pressure is free up to a constant, which colliders would feel. So one cell, at
// the inflow if there is one, has a leak to 0. The balanced divergence drives no flow through it.
bool is_datum(uint i) {
    uint region = region_of(i), inlet = regions[2u * region + BEFORE_PROJECTION].inlet;
    return bool(OBSTACLES) && region != OPEN_AIR && i + 1u == (inlet > 0u ? inlet : region);
}

void main() {
    OWN_CELL(i, cell)
    PLANE(DIRECTION, i) = seconds * AIR(PRESSURE, i); // the guess
    if (!is_linked(cell)) {
        links[i] = vec4(0.0);
        PLANE(RIGHT, i) = 0.0;
        return;
    }
    vec4 own = vec4(0.0, 0.0, 0.0, is_datum(i) ? 2.0 / (air_spacing.x * air_spacing.x) : 0.0);
    for (int axis = 0; axis < DIM; axis++) {
        ivecd above = air_wrapped(cell + unit_along(axis));
        vec2 free = vec2(freedom_of(cell, axis), freedom_of(above, axis));
        vec2 link = free / (air_spacing[axis] * air_spacing[axis]);
        own += vec4(widen(vecd(unit_along(axis))) * (free.x == 1.0 ? link.x : 0.0),
                    dot(link, vec2(equal(free, vec2(2.0)))));
    }
    links[i] = own;
    PLANE(RIGHT, i) = kept_divergence(i, BEFORE_PROJECTION) - divergence_in(i, cell);
}
