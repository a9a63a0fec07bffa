// Sets up the pressure that takes the divergence away. It is times the step, over the density.
layout(local_size_x = 128) in;

#include "air/work.glsl"
#include "numerics/poisson.glsl"

shared uvec2 group_outflow;
shared uint group_cells;

void set_up(uint i, ivecd cell) {
    vec4 own = vec4(0.0);
    float divergence = 0.0, freedom = 0.0;
    for (int axis = 0; is_in_air(cell) && axis < DIM; axis++) {
        ivecd above = air_wrapped(cell + step_along(axis));
        vec2 free = vec2(freedom_of(cell, axis), freedom_of(above, axis));
        vec2 link = free / (air_spacing[axis] * air_spacing[axis]);
        own += vec4(widen(vecd(step_along(axis))) * (free.x == 1.0 ? link.x : 0.0),
                    dot(link, vec2(equal(free, vec2(2.0)))));
        divergence += (AIR(axis, index_above(cell, axis)) - AIR(axis, i)) / air_spacing[axis];
        freedom += free.x + free.y;
    }
    links[i] = own;
    PLANE(RIGHT, i) = freedom > 0.0 ? -divergence : 0.0;
    WORK(HALFWAY, i) = freedom;
    if (freedom > 0.0) {
        ADD_WIDE(group_outflow, wide_of(divergence / outflow_unit))
        atomicAdd(group_cells, 1u);
    }
}

void main() {
    uint i = thread_index();
    if (gl_LocalInvocationIndex == 0u) {
        group_outflow = uvec2(0u);
        group_cells = 0u;
    }
    barrier();
    if (i < air_count) {
        set_up(i, unflatten(i, air_size));
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        ADD_WIDE(outflow, group_outflow)
        atomicAdd(open_cells, group_cells);
    }
}
