// Each sorted point's neighbours, four to a word. A list is padded with the point itself, at least
// once, which also marks its end.
#include "numerics/bins.glsl"

layout(std430) restrict buffer neighbour_lists {
    uvec4 lists[]; // every point's first four, then their next, and so on
};

uniform uint list_words; // the room for each

#define NOBODY 0xffffffffu

bool take_four(inout uvec4 four, inout uint at, uint i) {
    if (four.w == i) {
        return false;
    }
    four = lists[at];
    at += point_count;
    return true;
}

struct Walk {
    uvec4 four;
    uint at;
};

// j may be i itself, any number of times.
#define EACH_NEIGHBOUR(j, i)                                                                       \
    for (Walk walk = Walk(uvec4(NOBODY), i); take_four(walk.four, walk.at, i);)                    \
        for (uint place = 0u, j = walk.four.x; place < 4u; place++, j = walk.four[place % 4u])

#ifdef LISTS_NEIGHBOURS
bool is_parted(uint i, uint j, vecd offset);

// Gives how many there are within the radius, which is no more than a bin's width. If they do not
// fit, the list is cut short, and the host must make room and list them again.
uint list_neighbours(uint i, float radius) {
    ivecd own = ivecd(points[i]);
    Sweep sweep = sweep_of(bin_of(own) - 1, ivecd(3));
    uvec4 four = uvec4(i);
    uint count = 0u;
    EACH_IN_SWEEP(sweep) {
        vecd offset = offset_between(own, ivecd(points[scan.at]));
        if (dot(offset, offset) < radius * radius && scan.at != i &&
            !is_parted(i, scan.at, offset)) {
            four = uvec4(four.yzw, scan.at);
            count++;
            if (count % 4u == 0u && count / 4u < list_words) {
                lists[(count / 4u - 1u) * point_count + i] = four;
            }
        }
    }
    for (uint k = count % 4u; k < 4u; k++) {
        four = uvec4(four.yzw, i);
    }
    lists[min(count / 4u, list_words - 1u) * point_count + i] = four;
    return count;
}
#endif
