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
    return int(READ(PROPERTIES, i).w) & (IN_SINK - 1);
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

// What a method has found for a particle, and solvers/common/finish.glsl applies.
struct Solved {
    vecd velocity; // to keep
    vecd drift;    // the velocity to move by
    matd rows;     // of the velocity gradient
    vec3 pushes;
    float change; // J - 1
    float pressure;
};

void store_pushes_and_rows(uint i, Solved solved) {
    if (plane_count(i) > 0) {
        WORK(PUSHES, i) = vec4(solved.pushes, 0.0);
    }
    for (int axis = 0; axis < DIM; axis++) {
        WORK(ROWS + axis, i) = vec4(widen(solved.rows[axis]), 0.0);
    }
}

void store_solved(uint i, Solved solved) {
    WORK(RESULT, i) = vec4(widen(solved.velocity), solved.change);
    WORK(DRIFT, i) = vec4(widen(solved.drift), solved.pressure);
    store_pushes_and_rows(i, solved);
}

Solved load_solved(uint i) {
    vec4 result = READ(RESULT, i), drift = READ(DRIFT, i);
    vec3 pushes = plane_count(i) > 0 ? READ(PUSHES, i).xyz : vec3(0.0);
    return Solved(vecd(result), vecd(drift), gradient_rows(i), pushes, result.w, drift.w);
}

// Declares the thread's point, and returns if it has none. Beside MPM, the sort has left out the
// particles that are far from SPH's, and the end of its table says how many remain.
#define OWN_POINT(i)                                                                               \
    OWN_ITEM(i, bool(COUPLED) ? START(flatten(bin_span - 1, bin_span) + 1u) : point_count)
