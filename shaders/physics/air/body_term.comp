// The free bodies' term of the pressure's matrix: the divergence of the motion that the pressure
// DIRECTION would give them (Batty et al. 2007). With it, a body may be far lighter than the air.
layout(local_size_x = 128) in;

#include "numerics/poisson.glsl"
#include "physics/air/bodies.glsl"

float velocity_by_direction(ivecd cell, int axis) {
    uint c = blocker_of(cell, axis) - 1u;
    if (c >= collider_count || !has_flag(c, IS_FREE)) {
        return 0.0;
    }
    mat2x3 levers = levers_of(c, cell, axis);
    float velocity = 0.0;
    for (uint k = 0u; k < 6u; k++) {
        float load = 0.0, response = 0.0;
        for (uint slice = 0u; slice < slice_count; slice++) {
            load += LOAD(BY_DIRECTION, c, slice, k);
        }
        for (uint j = 0u; j < 6u; j++) {
            response += levers[j / 3u][j % 3u] * bodies[c].mobility[6u * j + k];
        }
        velocity += response * load;
    }
    return velocity;
}

void main() {
    OWN_CELL(i, cell)
    float divergence = 0.0;
    for (int face = 0; face < 2 * DIM && PLANE(INVERSE, i) > 0.0; face++) {
        int axis = face / 2, is_high = face % 2;
        float velocity =
            velocity_by_direction(air_wrapped(cell + is_high * unit_along(axis)), axis);
        divergence += float(2 * is_high - 1) * velocity / air_spacing[axis];
    }
    PLANE(PRODUCT, i) += divergence;
}
