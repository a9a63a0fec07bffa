// What C and GLSL share about heat's grid. Unlike shared.h, a user's shaders do not see it.
#pragma once
#include "base/shared.h"

SHARED_FLOAT(HOTTEST, 60000); // in K: the integer sums hold little more
SHARED_UINT(BLOCK_NODES, 64);
SHARED_UINT(PLANES, 6); // words of sums for each node
SHARED_UINT(LAYERS, 3); // copies of the grid, for the sides of colliders: see sides.comp

SHARED_STRUCT(heat_node, HeatNode) {
    int counts;     // its temperature, in whole counts
    float fraction; // and the rest, in counts
    float fill;     // the share of the space around it that particles take up
    uint has_blast;
};

// The results of extrema.comp. From has_explosive on, each is the greatest of any particle.
SHARED_STRUCT(heat_extrema, HeatExtrema) {
    uint blocks, table_full, has_explosive;
    uint unsound_id; // the complement of the id of a particle whose temperature is out of range
    uint stuck_material[2]; // the id of a material that is past its stuck_below, or stuck_above
    uint speed, conductance, step_rate; // the bits of floats, which order as their values do
};
