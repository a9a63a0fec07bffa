// The regions of air that colliders seal off from each other. Cell i is node i + 1 of a forest, and
// the air beyond the open sides is node 0. A region has the number of its least node.
#include "physics/air/work.glsl"

#ifndef PARENT_ACCESS
#define PARENT_ACCESS
#endif
layout(std430) restrict PARENT_ACCESS buffer air_parents {
    uint parents[]; // a lesser node of the same region, if there is one
};
layout(std430) restrict buffer air_regions {
    RegionSums regions[]; // for each region, BEFORE_ADVECTION and BEFORE_PROJECTION
};

const uint OPEN_AIR = 0u;

uniform uint only_region; // of every cell, if there are no colliders

uint region_of(uint i) {
    return bool(OBSTACLES) ? parents[i + 1u] : only_region;
}

// No pressure can remove a sealed region's mean divergence, so the air keeps that part, and is
// squeezed evenly.
float kept_divergence(uint i, uint when) {
    uint region = region_of(i), at = 2u * region + when;
    return region == OPEN_AIR || regions[at].cells == 0u
               ? 0.0
               : outflow_unit * float_of(regions[at].outflow) / float(regions[at].cells);
}

// Whether air can enter or leave a cell.
bool is_linked(ivecd cell) {
    float freedom = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        freedom += freedom_of(cell, axis) + freedom_of(air_wrapped(cell + unit_along(axis)), axis);
    }
    return is_in_air(cell) && freedom > 0.0;
}

float divergence_in(uint i, ivecd cell) {
    float sum = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        sum += (AIR(axis, index_above(cell, axis)) - AIR(axis, i)) / air_spacing[axis];
    }
    return sum;
}
