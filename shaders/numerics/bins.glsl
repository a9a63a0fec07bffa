// Fixed-point positions, sorted by bin and then by id. The table of bins wraps around, so a bin may
// hold points from far apart, and a search must test their distance. The points that pass come in
// an order that depends on neither the table's size nor the order of storage.
#include "lib/dimension.glsl"
#include "lib/fetch.glsl"

layout(std430) restrict buffer sorted_points {
    ivec4 points[]; // w is free for the caller after the sort
};
layout(std430) restrict buffer bin_starts {
    uint starts[];
};

VIEW(isamplerBuffer, sorted_points, ivec4)
VIEW(usamplerBuffer, bin_starts, uint)
#define POINT(i) FETCH(sorted_points, ivec4, points, i)
#define START(bin) FETCH(bin_starts, uint, starts, bin)

uniform uint point_count;

// The members of bin_frame, which numerics/bins.h describes.
uniform ivecd bin_origin, bin_width, bin_span, lap;
uniform float point_unit; // the length of one fixed-point unit

ivecd bin_of(ivecd point) {
    return ivecd(uvecd(point - bin_origin) / uvecd(bin_width));
}

ivecd in_table(ivecd bin) {
    return ivecd(uvecd(bin + 4 * bin_span) % uvecd(bin_span));
}

// The offset to the nearest periodic image. Swapping the points negates it exactly.
ivecd units_between(ivecd from, ivecd to) {
    ivecd offset = to - from;
#if PERIODIC
    offset -= lap * (ivecd(greaterThan(offset, lap / 2)) - ivecd(lessThan(offset, -(lap / 2))));
#endif
    return offset;
}

vecd offset_between(ivecd from, ivecd to) {
    return point_unit * vecd(units_between(from, to));
}

// A box of bins. The points of each row along the last axis lie in one run, or two if it wraps.
struct Sweep {
    ivecd first;
    ivecd size;
};

Sweep sweep_of(ivecd first, ivecd size) {
    return Sweep(in_table(first), min(size, bin_span));
}

// The start and end of a row's first run, and of its second.
uvec4 runs_of(Sweep sweep, ivec2 row) {
    const int LAST = DIM - 1;
    ivecd bin = sweep.first + ivecd(ivec3(row, 0));
    bin -= bin_span * ivecd(greaterThanEqual(bin, bin_span));
    uint first = flatten(bin, bin_span), row_start = first - uint(bin[LAST]);
    int beyond = bin[LAST] + sweep.size[LAST] - bin_span[LAST];
    uvec2 run = uvec2(START(first), START(first + uint(sweep.size[LAST] - max(beyond, 0))));
    return beyond > 0 ? uvec4(run, START(row_start), START(row_start + uint(beyond)))
                      : uvec4(run, run.yy);
}

// A cursor over both runs, so that one loop serves them and its body is compiled once.
struct Scan {
    uint at, end;
    uvec2 rest;
};

// Skips the first `skip` points of each run.
Scan scan_of(uvec4 runs, uint skip) {
    uvec2 second = uvec2(runs.z + skip, runs.w);
    return runs.x + skip < runs.y ? Scan(runs.x + skip, runs.y, second)
                                  : Scan(second.x, second.y, uvec2(0u));
}

void advance_scan(inout Scan scan, uint stride) {
    scan = scan_of(uvec4(scan.at + stride, scan.end, scan.rest), 0u);
}

// Visits every `stride`th point of a sweep. Its index is scan.at, and its run ends at scan.end.
#define EACH_NTH_IN_SWEEP(sweep, skip, stride)                                                     \
    for (ivec2 row = ivec2(0); row.x < sweep.size.x;                                               \
         row = DIM == 3 && row.y + 1 < sweep.size.y ? row + ivec2(0, 1) : ivec2(row.x + 1, 0))     \
        for (Scan scan = scan_of(runs_of(sweep, row), skip); scan.at < scan.end;                   \
             advance_scan(scan, stride))
