#pragma once
#include "base/shared.h"

// The velocity that a pressure field adds to a free body.
SHARED_STRUCT(body_change, Change) {
    float3 linear, angular;
};

#define DEPOSIT_CELLS 32 // that a work group of deposit.comp takes

// How many cells below a node's own, and above it, hold particles that a spline brings to the node.
#define CELLS_BELOW(support) ((support) == 2 ? 1 : 2)
#define CELLS_ABOVE(support) ((support) == 4 ? 2 : 1)
