// The work lanes, through which the passes of a substep hand on values for each sorted particle.
// Lengths are in cells, velocities in m/s, and a mass or volume is divided by that of a cell.
#include "numerics/bins.glsl"
#include "numerics/dispatch.glsl"
#include "solvers/common/shared.h"

layout(std430) restrict buffer work_lanes {
    vec4 work[];
};

VIEW(samplerBuffer, work_lanes, vec4)
// READ gives the value from before this dispatch.
#define WORK(lane, i) work[uint(lane) * point_count + (i)]
#define READ(lane, i) FETCH(work_lanes, vec4, work, uint(lane) * point_count + (i))

uniform float cells_per_speed; // dt / dx
uniform float mass_scale;      // the tallies' counts per unit of mass

const float NO_LIQUID = -1.0; // the interfacial tension of a particle that is not a simple liquid

int plane_count(uint i) {
    return int(READ(PROPERTIES, i).w);
}

vecd plane_velocity(uint i, int k) {
    return vecd(READ(OWNERS + k, i));
}

uint plane_owner(uint i, int k) {
    return uint(READ(OWNERS + k, i).w);
}

// A sorted point's w holds the bits of its volume. Their sign marks a particle that has had no
// substep, and their last bit an MPM particle, which SPH sees but does not move.
float volume_of(ivec4 point) {
    return abs(intBitsToFloat(point.w));
}

bool is_new_point(ivec4 point) {
    return point.w < 0;
}

bool is_mpm_point(ivec4 point) {
    return bool(COUPLED) && (point.w & 1) != 0;
}

// The velocity gradient, by rows.
matd gradient_rows(uint i) {
    return matd(mat3(READ(ROWS, i).xyz, READ(ROWS + 1, i).xyz, READ(ROWS + DIM - 1, i).xyz));
}

// Declares the thread's point, and returns if it has none.
#define OWN_POINT(i) OWN_ITEM(i, point_count)
