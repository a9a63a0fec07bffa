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

const int CLEAR = 0, COUNT = 1, PLACE = 2; // as in numerics/bins.c; the last stage orders them
uniform int stage;
uniform uint item_count;

void main() {
    uint i = thread_index();
    if (i >= item_count || (stage != CLEAR && given[i].w == 0)) {
        return;
    }
    if (stage == CLEAR) {
        starts[i] = 0u;
        return;
    }
    uint id = uint(given[i].w);
    uint bin = flatten(ivecd(uvecd(bin_of(ivecd(given[i]))) % uvecd(bin_span)), bin_span);
    if (stage == COUNT) {
        scratch[i] = atomicAdd(starts[bin], 1u);
    } else if (stage == PLACE) {
        scratch[item_count + starts[bin] + scratch[i]] = id;
    } else {
        uint place = starts[bin];
        for (uint other = place, end = starts[bin + 1u]; other < end; other++) {
            place += uint(scratch[item_count + other] < id);
        }
        points[place] = given[i];
        origins[place] = i;
    }
}
