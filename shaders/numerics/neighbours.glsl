// Each sorted point's neighbours, four to a word. A list is padded with the point itself, at least
// once, which also marks its end.
#include "numerics/bins.glsl"

layout(std430) restrict buffer neighbour_lists {
    uvec4 lists[]; // every point's first four, then their next, and so on
};

VIEW(usamplerBuffer, neighbour_lists, uvec4)

uniform uint list_words; // the room for each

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

// j may be i itself, any number of times.
#define EACH_NEIGHBOUR(j, i)                                                                       \
    for (Walk walk = Walk(uvec4(NOBODY), i); take_four(walk.four, walk.at, i);)                    \
        for (uint place = 0u, j = walk.four.x; place < 4u; place++, j = walk.four[place % 4u])

#ifdef LISTS_NEIGHBOURS
bool is_parted(uint i, uint j, vecd offset);

// A bit for each point from `first` on that is within the radius.
uint near_among(uint first, uint end, ivecd own, float radius, int shunned) {
    uint near = 0u;
    for (uint j = end; j > first; j--) {
        ivec4 point = POINT(j - 1u);
        vecd offset = offset_between(own, ivecd(point));
        near = 2u * near + uint(dot(offset, offset) < radius * radius && (point.w & shunned) == 0);
    }
    return near;
}

// Gives how many there are within the radius, which is no more than a bin's width. If they do not
// fit, the list is cut short, and the host must make room and list them again. Points whose w has
// one of the `shunned` bits are left out.
uint list_neighbours(uint i, float radius, int shunned) {
    ivecd own = ivecd(POINT(i));
    Sweep sweep = sweep_of(bin_of(own) - 1, ivecd(3));
    uvec4 four = uvec4(i);
    uint count = 0u;
    EACH_NTH_IN_SWEEP(sweep, 0u, 32u) {
        uint near = near_among(scan.at, min(scan.at + 32u, scan.end), own, radius, shunned);
        for (; near != 0u; near &= near - 1u) {
            uint j = scan.at + uint(findLSB(near));
            if (j != i && !is_parted(i, j, offset_between(own, ivecd(POINT(j))))) {
                four = uvec4(four.yzw, j);
                count++;
                if (count % 4u == 0u && count / 4u < list_words) {
                    lists[(count / 4u - 1u) * point_count + i] = four;
                }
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
