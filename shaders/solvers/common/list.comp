// Lists each particle's neighbours, except those behind a thin wall. An MPM particle lists only SPH
// particles. If a list does not fit, it is cut short, and the host makes room and runs this again.
layout(local_size_x = 128) in;

#include "numerics/neighbours.glsl"
#include "solvers/common/gauges.glsl"
#include "solvers/common/work.glsl"

uniform float list_radius; // no more than a bin's width
uniform uint list_words;   // the room in each list, in fours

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

// A bit for each point from `first` on that is within the radius and has no `shunned` bit in w.
uint near_among(uint first, uint end, ivecd own, int shunned) {
    uint near = 0u;
    for (uint j = end; j > first; j--) {
        ivec4 point = POINT(j - 1u);
        vecd offset = offset_between(own, ivecd(point));
        bool is_near = dot(offset, offset) < list_radius * list_radius;
        near = 2u * near + uint(is_near && (point.w & shunned) == 0);
    }
    return near;
}

void main() {
    OWN_POINT(i)
    int own_planes = bool(THIN_WALLS) ? plane_count(i) : 0, shunned = int(is_mpm_point(POINT(i)));
    ivecd own = ivecd(POINT(i));
    Sweep sweep = sweep_of(bin_of(own) - 1, ivecd(3));
    uvec4 four = uvec4(i);
    uint count = 0u;
    EACH_NTH_IN_SWEEP(sweep, 0u, 32u) {
        uint near = near_among(scan.at, min(scan.at + 32u, scan.end), own, shunned);
        for (; near != 0u; near &= near - 1u) {
            uint j = scan.at + uint(findLSB(near));
            if (j != i && !is_parted(i, own_planes, j, offset_between(own, ivecd(POINT(j))))) {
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
    atomicAdd(GAUGE(GAUGE_NEIGHBOURS), count);
    atomicMax(GAUGE(GAUGE_MOST_NEIGHBOURS), count);
}
