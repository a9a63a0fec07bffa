// Integrates the free bodies over a substep, with a thread for each in one work group. A body takes
// the impulses of material, winds, gravity, applied forces and rigid contacts, and gets its pose
// for the next substep. Unless `moving`, it only gets its first pose. The host poses other
// colliders.
layout(local_size_x = GROUP_SIZE) in;

#define COLLIDER_ACCESS coherent
#define POSE_ACCESS
#include "numerics/binary64.glsl"
#include "rigid/solve_contacts.glsl"
#include "rigid/tumble.glsl"
#if WINDS > 0
#include "rigid/winds.glsl"
#endif

uniform bool moving;
uniform Binary64 exact_dt, gravity_gain[3];
uniform float cell_volume, impulse_unit; // of the sums, in kg m/s over the volume of a cell

#define LOAD(member) Pair3(colliders[c].member[0].xyz, colliders[c].member[1].xyz)
#define LOAD_W(member) Pair(colliders[c].member[0].w, colliders[c].member[1].w)
#define STORE(member, xyz, w)                                                                      \
    {                                                                                              \
        Pair3 three = fit_for_host(xyz);                                                           \
        Pair3 fourth = fit_for_host(in_each_component(w));                                         \
        colliders[c].member[0] = vec4(three.high, fourth.high.x);                                  \
        colliders[c].member[1] = vec4(three.low, fourth.low.x);                                    \
    }

// The host keeps a body in doubles between batches of substeps. This drops the bits that a double
// has no room for, so that no result depends on where a batch ends.
Pair3 fit_for_host(Pair3 a) {
    const int KEPT_BITS = 50, LEAST_FIELD = 1 << 23;
    ivec3 field = floatBitsToInt(a.high) & 0x7f800000;
    ivec3 unit = max(field - (KEPT_BITS << 23), LEAST_FIELD);
    vec3 per_unit = intBitsToFloat((254 << 23) - unit);
    return exact_sum(a.high, roundEven(a.low * per_unit) * intBitsToFloat(unit));
}

vec3 sums_of(uint c, int first) {
    return vec3(float_of(POSE(c).sums[first]), float_of(POSE(c).sums[first + 1]),
                float_of(POSE(c).sums[first + 2]));
}

// Gravity's gain of velocity, along the unlocked axes.
Pair3 fall_of(uint c) {
    Pair x = pair_of64(gravity_gain[0]), y = pair_of64(gravity_gain[1]),
         z = pair_of64(gravity_gain[2]);
    vec3 may_move = colliders[c].may_move.xyz;
    return Pair3(may_move * vec3(x.high, y.high, z.high), may_move * vec3(x.low, y.low, z.low));
}

// The gains of velocity and spin besides fall_of. A body that has borne too great a load to be
// stable moves as if that material clung to it.
mat2x3 gains_of(uint c, Tumbling state, vec3 linear) {
    mat3 turn = rotation_matrix(state.rotation);
    float load = float_of(POSE(c).sums[SUM_BORNE]) / (1.5 * LOAD_UNITS);
    float own_share = load > 1.0 ? 1.0 / load : 1.0, per_mass = colliders[c].may_move.w;
    float per_unit = impulse_unit * (cell_volume * per_mass);
    vec3 pivot = turn * colliders[c].pivot.xyz, fall = dt * gravity;
    vec3 applied = dt * per_mass * colliders[c].force.xyz;
    vec3 moment = dx * per_unit * sums_of(c, SUM_ANGULAR_IMPULSE) +
                  dt * per_mass * colliders[c].torque.xyz + cross(pivot, applied) +
                  cross(turn * colliders[c].center.xyz, fall);
#if WINDS > 0
    mat2x3 blown = wind_impulses(c, linear, state.spin.high, dt);
    STORE(wind_impulse, plus(LOAD(wind_impulse), blown[0] / per_mass), pair_of(0.0))
    colliders[c].wind_moment.xyz += (blown[1] - cross(pivot, blown[0])) / per_mass;
    applied += blown[0];
    moment += blown[1];
#endif
    vec3 gain =
        own_share * (per_unit * sums_of(c, SUM_IMPULSE) + applied) - (1.0 - own_share) * fall;
    return mat2x3(colliders[c].may_move.xyz * gain,
                  own_share * (inertia_of(c, state.rotation).mobility * moment));
}

void advance(uint c, Pair3 linear, Tumbling state) {
    Pair seconds = pair_of64(exact_dt);
    Pair angle = plus(LOAD_W(position), times(COMPONENT(state.spin, z), seconds));
    colliders[c].travelled +=
        dt * (length(linear.high) + colliders[c].arm * length(state.spin.high));
    state = tumble(c, state, seconds);
    STORE(position, plus(LOAD(position), times(linear, in_each_component(seconds))), angle)
    STORE(velocity, linear, pair_of(float_of(POSE(c).sums[SUM_LOAD]) / LOAD_UNITS))
    STORE(rotation, state.rotation.axis, state.rotation.w)
    STORE(spin, state.spin, pair_of(0.0))
}

Quaternion rotation_of(uint c) {
    return Quaternion(LOAD(rotation), LOAD_W(rotation));
}

void write_pose(uint c, uint substep) {
    uint i = substep * collider_count + c;
    colliders[c].inverse_inertia = inertia_of(c, rotation_of(c)).mobility;
    poses[i].rotation = rotation_matrix(rotation_of(c));
    poses[i].position = colliders[c].position[0];
    poses[i].linear = vec4(colliders[c].velocity[0].xyz, 0.0);
    poses[i].angular = vec4(colliders[c].spin[0].xyz, colliders[c].velocity[0].w);
}

void main() {
    uint c = min(gl_LocalInvocationIndex, collider_count - 1u), count = moving ? contact_count : 0u;
    bool is_body = c == gl_LocalInvocationIndex && is_free(c);
    Pair3 linear = is_body ? LOAD(velocity) : pair_of(POSE(c).linear.xyz);
    Tumbling state = Tumbling(rotation_of(c), is_body ? LOAD(spin) : pair_of(POSE(c).angular.xyz));
    if (moving && is_body) {
        mat2x3 gains = gains_of(c, state, linear.high);
        linear = plus(plus(linear, fall_of(c)), gains[0]);
        state.spin = plus(state.spin, gains[1]);
    }
    if (count > 0u) {
        mat2x3 gains = solve_contacts(count, linear.high, state.spin.high);
        linear = plus(linear, gains[0]);
        state.spin = plus(state.spin, gains[1]);
        contact_count = 0u;
    }
    if (moving && is_body) {
        advance(c, linear, state);
    }
    if (is_body) {
        write_pose(c, pose_substep + uint(moving));
    }
}
