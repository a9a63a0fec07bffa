// Moves the colliders over a substep, a thread each in one work group. A free body first takes the
// impulses of the material, gravity, the applied force and its touches. Unless `moving`, it only
// works out what follows from each collider's state.
layout(local_size_x = GROUP_SIZE) in;

#define COLLIDER_ACCESS coherent
#include "sim/resolve_touches.glsl"

uniform bool moving;
uniform double exact_dt;
uniform double impulse_unit; // of the sums, in kg m/s
uniform dvec3 gravity;

dmat3 turn_of(dvec4 q) {
    dmat3 cross_by = dmat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
    return dmat3(1.0) + 2.0 * q.w * cross_by + 2.0 * cross_by * cross_by;
}

// By a small angle, for which the series are exact.
dvec4 turned(dvec4 q, dvec3 angle) {
    double s = dot(angle, angle) / 4.0;
    dvec3 v = 0.5 * angle * (1.0 - s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0)));
    double w = 1.0 - s / 2.0 * (1.0 - s / 12.0 * (1.0 - s / 30.0));
    return normalize(dvec4(w * q.xyz + q.w * v + cross(v, q.xyz), w * q.w - dot(v, q.xyz)));
}

dmat3 diagonal(dvec3 d) {
    return dmat3(d.x, 0.0, 0.0, 0.0, d.y, 0.0, 0.0, 0.0, d.z);
}

dmat3 inertia_of(uint c, dmat3 turn) {
    return turn * dmat3(colliders[c].inertia) * transpose(turn);
}

dmat3 mobility_of(uint c, dmat3 turn) {
    dmat3 free = diagonal(dvec3(colliders[c].may_turn.xyz));
    dmat3 m = free * inertia_of(c, turn) * free + (dmat3(1.0) - free);
    dmat3 cofactors = dmat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return free * cofactors * free / dot(m[0], cofactors[0]);
}

dvec3 sums_of(uint c, int first) {
    return impulse_unit * dvec3(double_of(colliders[c].sums[first]),
                                double_of(colliders[c].sums[first + 1]),
                                double_of(colliders[c].sums[first + 2]));
}

void take_impulses(uint c, inout dvec3 linear, inout dvec3 angular) {
    dmat3 turn = turn_of(colliders[c].rotation);
    dvec3 impulse = sums_of(c, SUM_IMPULSE), twist = double(dx) * sums_of(c, SUM_TWIST);
    dvec3 to_pivot = turn * dvec3(colliders[c].pivot.xyz);
    colliders[c].impulse.xyz += impulse;
    colliders[c].twist.xyz += twist - cross(to_pivot, impulse);
    colliders[c].impulse.w = double_of(colliders[c].sums[SUM_LOAD]) / double(LOAD_UNITS);
    for (int k = 0; k < COLLIDER_SUMS; k++) {
        colliders[c].sums[k] = uvec2(0u);
    }
    if (has_flag(c, IS_FREE)) {
        double per_mass = double(colliders[c].may_move.w);
        dvec3 applied = exact_dt * dvec3(colliders[c].force.xyz), fall = exact_dt * gravity;
        twist += exact_dt * dvec3(colliders[c].torque.xyz) + cross(to_pivot, applied);
        linear += dvec3(colliders[c].may_move.xyz) * (per_mass * (impulse + applied) + fall);
        angular += mobility_of(c, turn) *
                   (per_mass * twist + cross(turn * dvec3(colliders[c].middle.xyz), fall));
    }
}

// A rate, and in w the seconds until it stops: the same after a substep.
dvec4 run_down(dvec3 rate, double left) {
    return left < 1.000001 * exact_dt ? dvec4(0.0, 0.0, 0.0, 1e30) : dvec4(rate, left - exact_dt);
}

void advance(uint c, dvec3 linear, dvec3 angular) {
    dvec3 angle = min(exact_dt, colliders[c].spin.w) * angular;
    dvec4 before = colliders[c].rotation, after = turned(before, angle);
    colliders[c].position += dvec4(min(exact_dt, colliders[c].velocity.w) * linear, angle.z);
    colliders[c].rotation = after;
    colliders[c].at.w += dt * length(vec3(linear)) + colliders[c].pivot.w * length(vec3(angle));
    if (has_flag(c, IS_FREE)) { // about its free axes it keeps its angular momentum, not its spin
        dmat3 turn = turn_of(after);
        angular += mobility_of(c, turn) *
                   ((inertia_of(c, turn_of(before)) - inertia_of(c, turn)) * angular);
    }
    colliders[c].velocity = run_down(linear, colliders[c].velocity.w);
    colliders[c].spin = run_down(angular, colliders[c].spin.w);
}

void refresh(uint c) {
    dmat3 turn = turn_of(colliders[c].rotation);
    colliders[c].turn = mat3(turn);
    colliders[c].mobility = has_flag(c, IS_FREE) ? mat3(mobility_of(c, turn)) : mat3(0.0);
    colliders[c].at.xyz = vec3(colliders[c].position.xyz);
    colliders[c].linear = vec4(vec3(colliders[c].velocity.xyz), 0.0);
    colliders[c].angular = vec4(vec3(colliders[c].spin.xyz), float(colliders[c].impulse.w));
}

void main() {
    uint c = gl_LocalInvocationIndex;
    dvec3 linear = dvec3(0.0), angular = dvec3(0.0);
    if (moving && c < collider_count) {
        linear = colliders[c].velocity.xyz;
        angular = colliders[c].spin.xyz;
        take_impulses(c, linear, angular);
    }
#if FREE_BODIES
    uint count = moving ? touch_count : 0u;
    if (count > 0u) {
        resolve_touches(count, linear, angular);
        touch_count = 0u;
    }
#endif
    if (c < collider_count) {
        if (moving) {
            advance(c, linear, angular);
        }
        refresh(c);
    }
}
