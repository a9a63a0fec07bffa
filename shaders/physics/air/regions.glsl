// The regions of air that colliders seal off from each other. Cell i is node i + 1 of a forest, and
// the air beyond the open sides is node 0. A region has the number of its least node.
#include "physics/air/work.glsl"

#ifndef LEADER_ACCESS
#define LEADER_ACCESS
#endif
layout(std430) restrict LEADER_ACCESS buffer air_leaders {
    uint leaders[]; // a lesser node of the same region, if there is one
};

// As in physics/air/regions.c.
struct Tally {
    uvec2 outflow; // the sum of the divergences
    uint cells;
    uint inlet; // the greatest node at an inflow side, or 0
};

const uint OPEN_AIR = 0u, CARRYING = 0u, PROJECTING = 1u;

layout(std430) restrict buffer air_tallies {
    Tally tallies[]; // for each region, of the velocities at those two times
};

uniform uint only_region; // where there are no colliders

uint region_of(uint i) {
    return bool(OBSTACLES) ? leaders[i + 1u] : only_region;
}

// No pressure can take a sealed region's mean divergence away, so its air keeps that: it is
// squeezed evenly, as by a piston.
float kept_divergence(uint i, uint when) {
    uint region = region_of(i), at = 2u * region + when;
    return region == OPEN_AIR || tallies[at].cells == 0u
               ? 0.0
               : outflow_unit * float(double_of(tallies[at].outflow)) / float(tallies[at].cells);
}

// A cell that air can enter or leave.
bool is_linked(ivecd cell) {
    float freedom = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        freedom += freedom_of(cell, axis) + freedom_of(air_wrapped(cell + step_along(axis)), axis);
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
