// The stages of a counting sort by bin, and within each bin by id.
#include "numerics/bins.glsl"
#include "numerics/dispatch.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer given_points {
    ivec4 given[]; // w is the id, or 0 for one that is left out
};
layout(std430) restrict buffer sort_scratch {
    uint scratch[]; // each one's rank in its bin, as it comes; then the ids, bin by bin
};
layout(std430) restrict writeonly buffer point_origins {
    uint origins[];
};

const int CLEAR = 0, COUNT = 1, PLACE = 2; // STAGE, as in numerics/bins.c; the last orders them

VIEW(isamplerBuffer, given_points, ivec4)
VIEW(usamplerBuffer, sort_scratch, uint)
#define SCRATCH(i) FETCH(sort_scratch, uint, scratch, i)

uniform uint item_count;

void main() {
    uint i = thread_index();
    if (i >= item_count) {
        return;
    }
    if (STAGE == CLEAR) {
        starts[i] = 0u;
        return;
    }
    ivec4 point = FETCH(given_points, ivec4, given, i);
    uint id = uint(point.w);
    uint bin = flatten(ivecd(uvecd(bin_of(ivecd(point))) % uvecd(bin_span)), bin_span);
    if (id == 0u) {
        return;
    } else if (STAGE == COUNT) {
        scratch[i] = atomicAdd(starts[bin], 1u);
    } else if (STAGE == PLACE) {
        scratch[item_count + START(bin) + SCRATCH(i)] = id;
    } else {
        uint place = START(bin);
        for (uint other = place, end = START(bin + 1u); other < end; other++) {
            place += uint(SCRATCH(item_count + other) < id);
        }
        points[place] = point;
        origins[place] = i;
    }
}
