// Finds the regions, by a union-find that threads work on side by side (Jaiganesh and Burtscher
// 2018). However they interleave, each node ends with the least of its region as its leader.
layout(local_size_x = 128) in;

#define LEADER_ACCESS coherent
#include "physics/air/regions.glsl"

// As in physics/air/regions.c.
const int PLANT = 0, JOIN = 1, FLATTEN = 2;
uniform int stage;

// Leaders only fall, so this ends. It shortens the path for those that come later.
uint root_of(uint node) {
    uint leader = leaders[node];
    while (leader < node) {
        uint next = leaders[leader];
        if (next < leader) {
            atomicMin(leaders[node], next);
        }
        node = leader;
        leader = next;
    }
    return node;
}

// Where another thread has been quicker, the leader that it gave is joined in turn. The greater of
// the pair falls each time.
void join(uvec2 pair) {
    while (pair.x != pair.y) {
        pair = uvec2(root_of(pair.x), root_of(pair.y));
        uint low = min(pair.x, pair.y), high = max(pair.x, pair.y);
        uint former = low == high ? high : atomicMin(leaders[high], low);
        pair = uvec2(former == high ? low : former, low);
    }
}

// Gives the node beyond a cell's low face, or its own if the face is shut.
uint node_below(uint i, ivecd cell, int axis) {
    float freedom = freedom_of(cell, axis);
    return freedom == 0.0   ? i + 1u
           : freedom == 1.0 ? nearest_cell(cell - step_along(axis)) + 1u
                            : OPEN_AIR;
}

void main() {
    OWN_CELL(i, cell)
    if (stage == PLANT) {
        leaders[i + 1u] = i + 1u;
    } else if (stage == FLATTEN) {
        atomicMin(leaders[i + 1u], root_of(i + 1u));
    }
    for (int axis = 0; stage == JOIN && axis < DIM; axis++) {
        if (has_face(cell, axis)) { // the last face of an axis is that of the cell before it
            uint own = nearest_cell(cell);
            join(uvec2(own + 1u, node_below(own, cell, axis)));
        }
    }
}
