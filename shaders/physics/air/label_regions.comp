// Labels the regions by a concurrent union-find (Jaiganesh and Burtscher 2018). However the threads
// interleave, each node ends with its region's least node as its parent.
layout(local_size_x = 128) in;

#define PARENT_ACCESS coherent
#include "physics/air/regions.glsl"

const int MAKE_SETS = 0, JOIN = 1, FLATTEN = LABEL_STAGES - 1;
uniform int stage;

// Finds the root, with path splitting. Parents only fall, so the loop ends.
uint root_of(uint node) {
    uint parent = parents[node];
    while (parent < node) {
        uint next = parents[parent];
        if (next < parent) {
            atomicMin(parents[node], next);
        }
        node = parent;
        parent = next;
    }
    return node;
}

// If another thread has given a root a parent meanwhile, that parent is joined next. The greater
// of the pair falls each time, so the loop ends.
void join(uvec2 pair) {
    while (pair.x != pair.y) {
        pair = uvec2(root_of(pair.x), root_of(pair.y));
        uint low = min(pair.x, pair.y), high = max(pair.x, pair.y);
        uint former = low == high ? high : atomicMin(parents[high], low);
        pair = uvec2(former == high ? low : former, low);
    }
}

// The node beyond a cell's low face, or the cell's own if the face is blocked.
uint node_below(uint i, ivecd cell, int axis) {
    float freedom = freedom_of(cell, axis);
    return freedom == 0.0   ? i + 1u
           : freedom == 1.0 ? nearest_cell(cell - unit_along(axis)) + 1u
                            : OPEN_AIR;
}

void main() {
    OWN_CELL(i, cell)
    if (stage == MAKE_SETS) {
        parents[i + 1u] = i + 1u;
        if (i == 0u) {
            extrema.has_new_obstacles = false;
            extrema.has_sealed_air = false;
        }
    } else if (stage == FLATTEN) {
        uint root = root_of(i + 1u);
        atomicMin(parents[i + 1u], root);
        if (root != OPEN_AIR && is_linked(cell)) {
            extrema.has_sealed_air = true;
        }
    }
    for (int axis = 0; stage == JOIN && axis < DIM; axis++) {
        if (has_face(cell, axis)) { // the last face of an axis is that of the cell before it
            uint own = nearest_cell(cell);
            join(uvec2(own + 1u, node_below(own, cell, axis)));
        }
    }
}
