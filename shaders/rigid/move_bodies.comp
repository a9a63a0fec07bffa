// Integrates the free bodies over a substep, with a thread for each in one work group. A body takes
// the impulses of material, winds, gravity, applied forces and rigid contacts, and gets its pose
// for the next substep. Unless `moving`, it only gets its first pose. The host poses other
// colliders.
layout(local_size_x = GROUP_SIZE) in;

#define COLLIDER_ACCESS coherent
#define POSE_ACCESS
#include "rigid/solve_contacts.glsl"
#if WINDS > 0
#include "rigid/winds.glsl"
#endif

uniform bool moving;
uniform double exact_dt;
uniform double impulse_unit; // of the sums, in kg m/s

dmat3 rotation_matrix(dvec4 q) {
    dmat3 cross_by = dmat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
    return dmat3(1.0) + 2.0 * q.w * cross_by + 2.0 * cross_by * cross_by;
}

// Rotates q by an angle so small that these series for sine and cosine are exact.
dvec4 rotated(dvec4 q, dvec3 angle) {
    double s = dot(angle, angle) / 4.0;
    dvec3 v = 0.5 * angle * (1.0 - s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0)));
    double w = 1.0 - s / 2.0 * (1.0 - s / 12.0 * (1.0 - s / 30.0));
    return normalize(dvec4(w * q.xyz + q.w * v + cross(v, q.xyz), w * q.w - dot(v, q.xyz)));
}

dmat3 inertia_of(uint c, dmat3 turn) {
    return turn * dmat3(colliders[c].inertia) * transpose(turn);
}

// The inverse of the inertia about the unlocked axes, and 0 about the locked ones.
dmat3 inverse_inertia_of(uint c, dmat3 turn) {
    dvec3 d = dvec3(colliders[c].may_turn.xyz);
    dmat3 free = dmat3(d.x, 0.0, 0.0, 0.0, d.y, 0.0, 0.0, 0.0, d.z);
    dmat3 m = free * inertia_of(c, turn) * free + (dmat3(1.0) - free);
    dmat3 cofactors = dmat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return free * cofactors * free / dot(m[0], cofactors[0]);
}

dvec3 sums_of(uint c, int first) {
    return impulse_unit * dvec3(double_of(POSE(c).sums[first]), double_of(POSE(c).sums[first + 1]),
                                double_of(POSE(c).sums[first + 2]));
}

// A body that has borne too great a load to be stable moves as if that material clung to it.
void take_impulses(uint c, inout dvec3 linear, inout dvec3 angular) {
    dmat3 turn = rotation_matrix(colliders[c].rotation);
    double own_share =
        1.0 / max(double_of(POSE(c).sums[SUM_BORNE]) / (1.5 * double(LOAD_UNITS)), 1.0);
    double per_mass = own_share * double(colliders[c].may_move.w);
    dvec3 applied = exact_dt * dvec3(colliders[c].force.xyz), fall = own_share * exact_dt * gravity;
    dvec3 moment = double(dx) * sums_of(c, SUM_ANGULAR_IMPULSE) +
                   exact_dt * dvec3(colliders[c].torque.xyz) +
                   cross(turn * dvec3(colliders[c].pivot.xyz), applied);
#if WINDS > 0
    dmat2x3 blown = dmat2x3(wind_impulses(c, vec3(linear), vec3(angular), dt)) /
                    double(colliders[c].may_move.w);
    colliders[c].wind_impulse.xyz += blown[0];
    colliders[c].wind_moment.xyz +=
        vec3(blown[1] - cross(turn * dvec3(colliders[c].pivot.xyz), blown[0]));
    applied += blown[0];
    moment += blown[1];
#endif
    linear +=
        dvec3(colliders[c].may_move.xyz) * (per_mass * (sums_of(c, SUM_IMPULSE) + applied) + fall);
    angular += inverse_inertia_of(c, turn) *
               (per_mass * moment + cross(turn * dvec3(colliders[c].center.xyz), fall));
}

// The mean spin of a small turn, by the implicit midpoint rule on Euler's equations. With a step
// that is longer by tan(angle / 2) / (angle / 2), the rule's rotation is that by the angle itself,
// and keeps the energy as well as the angular momentum (Simo and Wong 1991).
dvec3 mean_spin(dmat3 inertia, dmat3 mobility, dvec3 spin, double seconds) {
    dvec3 mean = spin;
    for (int iteration = 0; DIM == 3 && iteration < 6; iteration++) {
        double s = seconds * seconds * dot(mean, mean) / 4.0;
        double half_step = 0.5 * seconds * (1.0 + s / 3.0 * (1.0 + 0.4 * s));
        mean = spin + half_step * (mobility * cross(inertia * mean, mean));
    }
    return mean;
}

// Torque-free rotation, which keeps the angular momentum about the unlocked axes, not the spin.
void rotate_freely(uint c, dvec3 spin) {
    const float MAX_ANGLE = 0.05, MAX_PARTS = 4096.0;
    int parts = int(clamp(ceil(dt * length(vec3(spin)) / MAX_ANGLE), 1.0, MAX_PARTS));
    double seconds = exact_dt / double(parts);
    dvec4 rotation = colliders[c].rotation;
    dmat3 inertia = inertia_of(c, rotation_matrix(rotation)),
          mobility = inverse_inertia_of(c, rotation_matrix(rotation));
    for (int part = 0; part < parts; part++) {
        dmat3 before = inertia;
        rotation = rotated(rotation, seconds * mean_spin(inertia, mobility, spin, seconds));
        inertia = inertia_of(c, rotation_matrix(rotation));
        mobility = inverse_inertia_of(c, rotation_matrix(rotation));
        spin += mobility * ((before - inertia) * spin);
    }
    colliders[c].rotation = rotation;
    colliders[c].spin.xyz = spin;
}

void advance(uint c, dvec3 linear, dvec3 angular) {
    rotate_freely(c, angular);
    colliders[c].position += exact_dt * dvec4(linear, angular.z);
    colliders[c].velocity = dvec4(linear, double_of(POSE(c).sums[SUM_LOAD]) / double(LOAD_UNITS));
    colliders[c].travelled +=
        dt * (length(vec3(linear)) + colliders[c].arm * length(vec3(angular)));
}

void write_pose(uint c, uint substep) {
    uint i = substep * collider_count + c;
    dmat3 turn = rotation_matrix(colliders[c].rotation);
    colliders[c].inverse_inertia = mat3(inverse_inertia_of(c, turn));
    poses[i].rotation = mat3(turn);
    poses[i].position = vec4(colliders[c].position);
    poses[i].linear = vec4(vec3(colliders[c].velocity.xyz), 0.0);
    poses[i].angular = vec4(vec3(colliders[c].spin.xyz), float(colliders[c].velocity.w));
}

void main() {
    uint c = gl_LocalInvocationIndex, count = moving ? contact_count : 0u;
    bool is_body = c < collider_count && is_free(c);
    dvec3 linear = dvec3(0.0), angular = dvec3(0.0);
    if (is_body) {
        linear = colliders[c].velocity.xyz;
        angular = colliders[c].spin.xyz;
    } else if (c < collider_count) {
        linear = dvec3(POSE(c).linear.xyz);
        angular = dvec3(POSE(c).angular.xyz);
    }
    if (moving && is_body) {
        take_impulses(c, linear, angular);
    }
    if (count > 0u) {
        solve_contacts(count, linear, angular);
        contact_count = 0u;
    }
    if (moving && is_body) {
        advance(c, linear, angular);
    }
    if (is_body) {
        write_pose(c, pose_substep + uint(moving));
    }
}
