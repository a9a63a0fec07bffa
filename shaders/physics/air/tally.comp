// Sums the divergence over each sealed region.
layout(local_size_x = 128) in;

#include "physics/air/regions.glsl"

uniform uint when;

// Most of a group's cells are in one region, which it first sums by itself.
shared uint group_region, group_cells;
shared uvec2 group_outflow;

bool is_inlet(ivecd cell) {
    bool found = false;
    for (int axis = 0; axis < DIM; axis++) {
        found = found || side_of(cell, axis) == SIDE_INFLOW ||
                side_of(cell + step_along(axis), axis) == SIDE_INFLOW;
    }
    return found;
}

void add(uint i, ivecd cell, uint region) {
    uint at = 2u * region + when;
    uvec2 outflow = wide_of(divergence_in(i, cell) / outflow_unit);
    if (region == group_region) {
        ADD_WIDE(group_outflow, outflow)
        atomicAdd(group_cells, 1u);
    } else {
        ADD_WIDE(tallies[at].outflow, outflow)
        atomicAdd(tallies[at].cells, 1u);
    }
    if (is_inlet(cell)) {
        RAISE(tallies[at].inlet, i + 1u)
    }
}

void main() {
    uint i = min(thread_index(), air_count - 1u);
    ivecd cell = unflatten(i, air_size);
    uint region = i == thread_index() && is_linked(cell) ? region_of(i) : OPEN_AIR;
    if (gl_LocalInvocationIndex == 0u) {
        group_region = OPEN_AIR;
        group_outflow = uvec2(0u);
        group_cells = 0u;
    }
    barrier();
    RAISE(group_region, region)
    barrier();
    if (region != OPEN_AIR) {
        add(i, cell, region);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u && group_region != OPEN_AIR) {
        ADD_WIDE(tallies[2u * group_region + when].outflow, group_outflow)
        atomicAdd(tallies[2u * group_region + when].cells, group_cells);
    }
}
