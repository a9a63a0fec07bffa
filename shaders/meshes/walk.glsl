// Walks a tree with four children to a node, nearest child first, among the numbers of a world's
// shapes. It needs no stack: on the way back up, a node's bounds are worked out again.
#include "lib/fetch.glsl"
#include "meshes/baked.glsl"

VIEW(usamplerBuffer, region_numbers, uvec4)
#define TREE_QUAD(i) FETCH(region_numbers, uvec4, region_quads, i)

const float CLOSED = 1e38; // the bound of a child that is not to be visited
const int NO_CHILD = -1;

// Beyond the band in which it is exact, a search may pass over what is this share as far away.
const float FAR_SHARE = 0.87;

struct Walk {
    uint unfinished;    // a bit for each level that has children left to visit
    bool is_descending; // the lowest such level is being entered, and not returned to
};

Walk walk_from(int top) {
    return Walk(1u << top, true);
}

int level_of(Walk walk) {
    return findLSB(walk.unfinished);
}

// Chooses the next child whose bound is under the limit, and goes down into it. Bounds are not
// negative, and `last` is the child from which the walk has returned, if it has.
int walk_on(inout Walk walk, vec4 bounds, int last, float limit) {
    uint level_bit = 1u << level_of(walk);
    uvec4 keys = floatBitsToUint(bounds) & ~3u | uvec4(0u, 1u, 2u, 3u);
    uvec2 pair = last < 2 ? keys.xy : keys.zw;
    uint done = walk.is_descending ? 0u : ((last & 1) == 0 ? pair.x : pair.y) + 1u;
    uvec4 open = uvec4(greaterThanEqual(keys, uvec4(done))) & uvec4(lessThan(bounds, vec4(limit)));
    keys |= open - 1u;
    uint count = open.x + open.y + open.z + open.w;
    walk.unfinished ^= (count < 2u ? level_bit : 0u) | (count > 0u ? level_bit >> 1 : 0u);
    walk.is_descending = count > 0u && level_bit > 1u;
    return count > 0u ? int(min(min(keys.x, keys.y), min(keys.z, keys.w)) & 3u) : NO_CHILD;
}
