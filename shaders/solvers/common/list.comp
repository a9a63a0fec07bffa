// Lists each particle's neighbours, except those behind a thin wall. An MPM particle lists only SPH
// particles. If a list does not fit, the substep fails, and the host makes room and takes it again.
layout(local_size_x = 128) in;

#include "numerics/neighbours.glsl"
#include "solvers/common/gauges.glsl"
#include "solvers/common/work.glsl"
#include "world/status.glsl"

uniform float list_radius; // no more than a bin's width
uniform uint list_room;    // in entries
uniform ivecd bin_slices;  // into which a bin of that width is cut; only the last axis has several

const int LAST = DIM - 1;

// A wall parts two points that lie on its opposite faces. The test is symmetric in the points.
bool is_parted(uint i, int own_planes, uint j, vecd offset) {
    bool parted = false;
    for (int a = 0; a < own_planes; a++) {
        vecd own = vecd(READ(PLANES + a, i));
        for (int b = 0; b < plane_count(j); b++) {
            vecd other = vecd(READ(PLANES + b, j));
            parted = parted || (READ(OWNERS + a, i).w == READ(OWNERS + b, j).w &&
                                dot(own, other) < -0.5 && dot(own - other, offset) < 0.0);
        }
    }
    return parted;
}

uint without_parted(uint i, ivecd own, uint last, uint near) {
    int own_planes = bool(THIN_WALLS) ? plane_count(i) : 0;
    for (uint left = own_planes > 0 ? near : 0u; left != 0u; left &= left - 1u) {
        uint bit = uint(findLSB(left)), j = last - bit;
        near ^= uint(is_parted(i, own_planes, j, offset_between(own, ivecd(POINT(j))))) << bit;
    }
    return near;
}

// 1 if the point is within the radius and has no `shunned` bit in w.
uint is_near(ivec4 point, ivecd own, int shunned) {
    vecd offset = vecd(units_between(own, ivecd(point)));
    float radius = list_radius / point_unit, beyond = -radius * radius;
    for (int axis = 0; axis < DIM; axis++) {
        beyond += offset[axis] * offset[axis];
    }
    return (floatBitsToUint(beyond) >> 31) & ~uint(point.w & shunned);
}

// A bit for each of `count` points from `first` on, the last lowest. It tests them in fours, whose
// loads overlap, and so may read three points too many.
uint near_among(uint first, uint count, ivecd own, int shunned) {
    uint near = 0u, tested = 0u;
    while (tested < count) {
        for (uint k = 0u; k < 4u; k++) {
            near = 2u * near + is_near(POINT(first + tested + k), own, shunned);
        }
        tested += 4u;
    }
    return near >> (tested - count);
}

// The slices of one of the rows of bins around a point that the sphere of the radius passes
// through. `inside` is the point's place in its own slice, and `corner` the first slice that it may
// reach.
Sweep chord_through(ivec2 row, vecd inside, ivecd corner) {
    vec2 across = inside.xy, width = vec2(bin_width.xy);
    vec2 gap = across * vec2(equal(row, ivec2(0))) + (width - across) * vec2(equal(row, ivec2(2)));
    float radius = 1.00001 * list_radius / point_unit;
    float squared = radius * radius - gap.x * gap.x - (DIM == 3 ? gap.y * gap.y : 0.0);
    vec2 ends = (inside[LAST] + sqrt(max(squared, 0.0)) * vec2(-1.0, 1.0)) / float(bin_width[LAST]);
    ivec2 slices = clamp(ivec2(floor(ends)) + bin_slices[LAST], 0, 2 * bin_slices[LAST]);
    corner[LAST] += slices.x;
    return Sweep(corner, ivecd(squared > 0.0 ? slices.y + 1 - slices.x : 0));
}

void main() {
    OWN_POINT(i)
    int shunned = int(is_mpm_point(POINT(i)));
    ivecd own = ivecd(POINT(i)), bin = bin_of(own), corner = in_table(bin - bin_slices);
    vecd inside = vecd(own - bin_origin - bin * bin_width);
    uint entries = 0u, count = 0u;
    for (int k = 0; k < (DIM == 3 ? 9 : 3); k++) {
        ivec2 row = DIM == 3 ? ivec2(k / 3, k % 3) : ivec2(k, 0);
        uvec4 runs = runs_of(chord_through(row, inside, corner), row);
        for (Scan scan = scan_of(runs, 0u); scan.at < scan.end; advance_scan(scan, 32u)) {
            uint size = min(scan.end - scan.at, 32u), last = scan.at + size - 1u;
            uint near = without_parted(i, own, last, near_among(scan.at, size, own, shunned));
            if (near != 0u && entries + 1u < list_room) {
                lists[entries * point_count + i] = uvec2(last, near);
            }
            entries += uint(near != 0u);
            count += uint(bitCount(near));
        }
    }
    lists[min(entries, list_room - 1u) * point_count + i] = uvec2(0u);
    count -= uint(shunned == 0); // the particle itself
    atomicAdd(GAUGE(GAUGE_NEIGHBOURS), count);
    RAISE(GAUGE(GAUGE_MOST_NEIGHBOURS), count)
    if (entries >= list_room || count > MOST_NEIGHBOURS) {
        atomicMax(GAUGE(GAUGE_LONGEST_LIST), entries + 1u);
        fail(0, FAILED_CROWDED, 0u);
    }
}
