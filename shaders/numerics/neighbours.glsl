// Each sorted point's list of neighbours, in groups of four. A list is padded with the point itself
// at least once, which marks its end.
#include "numerics/bins.glsl"

layout(std430) restrict buffer neighbour_lists {
    uvec4 lists[]; // every point's first four, then their next, and so on
};

VIEW(usamplerBuffer, neighbour_lists, uvec4)

#define NOBODY 0xffffffffu

bool take_four(inout uvec4 four, inout uint at, uint i) {
    if (four.w == i) {
        return false;
    }
    four = FETCH(neighbour_lists, uvec4, lists, at);
    at += point_count;
    return true;
}

struct Walk {
    uvec4 four;
    uint at;
};

// Visits each neighbour j of point i. The padding makes j equal to i from one to four times.
#define EACH_NEIGHBOUR(j, i)                                                                       \
    for (Walk walk = Walk(uvec4(NOBODY), i); take_four(walk.four, walk.at, i);)                    \
        for (uint place = 0u, j = walk.four.x; place < 4u; place++, j = walk.four[place % 4u])
