// Sums the divergence over each sealed region.
layout(local_size_x = 128) in;

#include "physics/air/regions.glsl"

uniform uint when;

// Most of a group's cells are in one region, which the group first sums in shared memory.
shared uint group_region, group_cells;
shared uvec2 group_outflow;

void add(uint i, ivecd cell, uint region) {
    uint at = 2u * region + when;
    uvec2 outflow = wide_of(divergence_in(i, cell) / outflow_unit);
    if (region == group_region) {
        ADD_WIDE(group_outflow, outflow)
        atomicAdd(group_cells, 1u);
    } else {
        ADD_WIDE(regions[at].outflow, outflow)
        atomicAdd(regions[at].cells, 1u);
    }
    for (int axis = 0; axis < DIM; axis++) {
        if (side_of(cell, axis) == SIDE_INFLOW ||
            side_of(cell + unit_along(axis), axis) == SIDE_INFLOW) {
            RAISE(regions[at].inlet, i + 1u)
        }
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
        ADD_WIDE(regions[2u * group_region + when].outflow, group_outflow)
        atomicAdd(regions[2u * group_region + when].cells, group_cells);
    }
}
