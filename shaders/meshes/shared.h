// The layouts of a mesh's BVH and of its baked distance field.
#pragma once
#include "base/shared.h"

SHARED_UINT(QUADS_PER_TRIANGLE, 3); // its corners, with its normal in their w
SHARED_UINT(BVH_COUNT_BITS, 3);     // a leaf's count of triangles, below its first one's index
SHARED_UINT(BAKED_HEADER_QUADS, 4);
#define OCTREE_LEAF 0x80000000u

SHARED_UINT(CELL_SPLIT, 0);
SHARED_UINT(CELL_UNFINISHED, 0x7fffffff);
SHARED_UINT(INSIDE_UNKNOWN, 0x7fffffff);

SHARED_STRUCT(octree_cell, OctreeCell) {
    float4 cube;  // its middle and side
    uint nearest; // the triangle nearest to its middle
    uint count;   // of its triangles; or CELL_SPLIT or CELL_UNFINISHED
    uint inside;  // its list's first word, without the count; or INSIDE_UNKNOWN
    uint place;   // the index of its word or, once it is a leaf, of its list
    uint method;  // how its list is made
};
