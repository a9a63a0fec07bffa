// What C and GLSL share about a world.
#pragma once
#include "base/shared.h"

SHARED_UINT(MAX_FIELDS, 256); // of velocity: one for each separate body, and one for all else

SHARED_INT(WALL_SLIP, 0);
SHARED_INT(WALL_ROLLER, 1);
SHARED_INT(WALL_STICKY, 2);
SHARED_INT(WALL_OPEN, 3);
SHARED_INT(WALL_PERIODIC, 4);

// A node of the grid, as a solver hands it out between stages. A row without mass is not in use.
SHARED_STRUCT(node_row, NodeRow) {
    // From the domain's near corner. The last orders the nodes at one place; on a staggered grid
    // it is the axis of a face, which is on the low side of its cell.
    int4 cell;
    float3 velocity;
    float mass;
};
