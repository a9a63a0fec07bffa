// The first stage of the sort into bins, which a pass that finds the points may do on its way.
#include "numerics/bins.glsl"

layout(std430) restrict buffer given_points {
    ivec4 given[]; // w is the id, or 0 to leave the point out
};
layout(std430) restrict buffer sort_scratch {
    uint scratch[]; // each point's order of arrival in its bin; then the ids, bin by bin
};

// The bin of the table that holds a point.
ivecd table_bin_of(ivecd point) {
    return ivecd(uvecd(bin_of(point)) % uvecd(bin_span));
}

void count_point(uint i, ivec4 point) {
    if (point.w != 0) {
        scratch[i] = atomicAdd(starts[flatten(table_bin_of(ivecd(point)), bin_span)], 1u);
    }
}
