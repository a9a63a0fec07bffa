// Each sorted point's list of neighbours, which includes the point itself. Neighbours lie in a few
// runs of the sorted points, so an entry stands for up to 32 in a row: it has the index of the last
// of them, and a bit for each that counts back from there. An entry with no bit ends the list.
#include "numerics/bins.glsl"

layout(std430) restrict buffer neighbour_lists {
    uvec2 lists[]; // every point's first entry, then their next, and so on
};

VIEW(usamplerBuffer, neighbour_lists, uvec2)
#define ENTRY(at) FETCH(neighbour_lists, uvec2, lists, at)

// One loop serves all the entries, so that threads need not wait for each other at the end of each.
bool take_neighbour(out uint j, inout uint at, inout uint last, inout uint near) {
    bool has_more = near != 0u;
    uint bit = uint(findMSB(near)) & 31u; // at the end this sets a bit, and so nothing is loaded
    j = last - bit;
    near ^= 1u << bit;
    if (near == 0u) {
        at += point_count;
        uvec2 entry = ENTRY(at);
        last = entry.x;
        near = entry.y;
    }
    return has_more;
}

// Visits each neighbour j of point i.
#define EACH_NEIGHBOUR(j, i)                                                                       \
    for (uint j, walk_at = i, walk_last = ENTRY(i).x, walk_near = ENTRY(i).y;                      \
         take_neighbour(j, walk_at, walk_last, walk_near);)
