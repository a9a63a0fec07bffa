// Inelastic contact with friction between rigid bodies, within one work group: Jacobi iterations on
// the impulses, with each body's mass split among its active contacts (Tonge et al. 2012). They
// converge slowly where a heavy body lies on a light one, so further iterations propagate the
// shock: in those, a light body that is supported does not yield (Guendelman et al. 2003).
#include "lib/friction.glsl"
#include "rigid/contacts.glsl"

uniform float dx, dt;
uniform vec3 gravity;

const int ITERATIONS = 12, SHOCK_ITERATIONS = 12;
const float CHANGE_UNITS = 17592186044416.0; // 2^44 for a cell per substep

shared vec3 body_linear[MAX_COLLIDERS], body_angular[MAX_COLLIDERS];
shared uvec2 body_changes[MAX_COLLIDERS * 6u];
shared uint active_contacts[MAX_COLLIDERS];
shared bool is_supported[MAX_COLLIDERS], gets_support[MAX_COLLIDERS], is_overloaded;

bool is_free(uint c) {
    return c != A_WALL && has_flag(c, IS_FREE);
}

vec3 point_velocity(uint c, vec3 x) {
    return c == A_WALL ? vec3(0.0) : body_linear[c] + cross(body_angular[c], arm_to(c, vecd(x)));
}

// How fast a unit impulse along `direction` moves the point that way, for its share of the body.
float compliance(uint c, vec3 x, vec3 direction) {
    if (!is_free(c)) {
        return 0.0;
    }
    vec3 lever = cross(arm_to(c, vecd(x)), direction);
    float per_mass = dot(colliders[c].may_move.xyz, direction * direction) +
                     dot(lever, colliders[c].inverse_inertia * lever);
    return per_mass < 1e-6
               ? 0.0
               : float(max(active_contacts[c], 1u)) * colliders[c].may_move.w * per_mass;
}

// Sums the change of velocity in fixed point, so that the order of contacts does not matter.
void push(uint c, vec3 x, vec3 impulse) {
    if (!is_free(c)) {
        return;
    }
    impulse *= colliders[c].may_move.w * (dt / dx) * CHANGE_UNITS;
    vec3 linear = colliders[c].may_move.xyz * impulse;
    vec3 angular = dx * (colliders[c].inverse_inertia * cross(arm_to(c, vecd(x)), impulse));
    for (uint k = 0u; k < 6u; k++) {
        ADD_WIDE(body_changes[6u * c + k], wide_of(k < 3u ? linear[k] : angular[k - 3u]))
    }
}

// By how much a contact closes too fast. An overlap opens slowly, so that it adds no energy.
float excess_speed(RigidContact t, vec3 relative) {
    float allowed = max(t.point.w / dt, max(0.1 * t.point.w / dt, -0.3 * sqrt(9.81 * dx)));
    return -dot(relative, t.normal.xyz) - allowed;
}

vec3 relative_velocity(RigidContact t) {
    return point_velocity(t.body, t.point.xyz) - point_velocity(t.other, t.point.xyz);
}

bool is_active(RigidContact t) {
    return t.impulse.w > 0.0 || excess_speed(t, relative_velocity(t)) > 0.0;
}

// The lower and the upper body, if one lies on the other, and otherwise A_WALL for both.
uvec2 lower_and_upper(RigidContact t) {
    float rise = dot(t.normal.xyz, -gravity), least = 0.5 * length(gravity);
    return rise > least    ? uvec2(t.other, t.body)
           : rise < -least ? uvec2(t.body, t.other)
                           : uvec2(A_WALL);
}

bool can_support(uint c) {
    return !is_free(c) || is_supported[c];
}

// The light body under a heavy one, or A_WALL.
uint overloaded_in(RigidContact t) {
    uvec2 pair = lower_and_upper(t);
    bool are_free = is_free(pair.x) && is_free(pair.y);
    return are_free && is_supported[pair.x] &&
                   colliders[pair.x].may_move.w > 2.0 * colliders[pair.y].may_move.w
               ? pair.x
               : A_WALL;
}

float compliance(RigidContact t, vec3 direction) {
    return compliance(t.body, t.point.xyz, direction) + compliance(t.other, t.point.xyz, direction);
}

// A contact's next estimate of its impulse: friction, and in w the normal impulse.
vec4 better_impulse(RigidContact t, vec3 relative) {
    vec3 normal = t.normal.xyz;
    float along = compliance(t, normal);
    if (along == 0.0) {
        return vec4(0.0);
    }
    float pressing = max(t.impulse.w + excess_speed(t, relative) / along, 0.0);
    vec3 sliding = relative - dot(relative, normal) * normal;
    float across = sliding == vec3(0.0) ? 0.0 : compliance(t, normalize(sliding));
    vec3 friction = t.impulse.xyz - (across > 0.0 ? sliding / max(across, along) : vec3(0.0));
    float needed = pressing > 0.0 ? length(friction / pressing) : 0.0;
    return vec4(needed > 0.0 ? friction_share(t.normal.w, needed) * friction : vec3(0.0), pressing);
}

#define EACH_CONTACT(i) for (uint i = gl_LocalInvocationIndex; i < count; i += gl_WorkGroupSize.x)

void count_active(uint count) {
    EACH_CONTACT(i) {
        RigidContact t = contacts[i];
        if (is_active(t)) {
            atomicAdd(active_contacts[t.body], 1u);
            atomicAdd(active_contacts[t.other % MAX_COLLIDERS], uint(t.other != A_WALL));
            uvec2 pair = lower_and_upper(t);
            if (is_free(pair.y) && can_support(pair.x)) {
                gets_support[pair.y] = true;
            }
            if (overloaded_in(t) != A_WALL) {
                is_overloaded = true;
            }
        }
    }
}

void improve_impulses(uint count, bool propagates_shock) {
    EACH_CONTACT(i) {
        RigidContact t = contacts[i];
        if (is_active(t)) {
            vec3 relative = relative_velocity(t);
            uint held = propagates_shock ? overloaded_in(t) : A_WALL;
            t.body = t.body == held ? A_WALL : t.body;
            t.other = t.other == held ? A_WALL : t.other;
            vec4 better = better_impulse(t, relative), gain = better - t.impulse;
            contacts[i].impulse = better;
            push(t.body, t.point.xyz, gain.xyz + gain.w * t.normal.xyz);
            push(t.other, t.point.xyz, -gain.xyz - gain.w * t.normal.xyz);
        }
    }
}

vec3 change_of(uint first) {
    return vec3(float_of(body_changes[first]), float_of(body_changes[first + 1u]),
                float_of(body_changes[first + 2u])) /
           (CHANGE_UNITS * dt);
}

// Every thread of the group must call this, with the velocities of the collider of its index.
// Returns their changes.
mat2x3 solve_contacts(uint count, vec3 linear, vec3 angular) {
    mat2x3 gain = mat2x3(0.0);
    uint c = gl_LocalInvocationIndex;
    gets_support[c] = false;
    is_overloaded = false;
    bool continues = true;
    for (int iteration = 0; continues; iteration++) {
        if (c < collider_count) {
            is_supported[c] = gets_support[c];
            body_linear[c] = linear + gain[0];
            body_angular[c] = angular + gain[1];
            active_contacts[c] = 0u;
            for (uint k = 0u; k < 6u; k++) {
                body_changes[6u * c + k] = uvec2(0u);
            }
        }
        barrier();
        count_active(count);
        barrier();
        improve_impulses(count, iteration >= ITERATIONS);
        continues = iteration + 1 < ITERATIONS + (is_overloaded ? SHOCK_ITERATIONS : 0);
        barrier();
        if (c < collider_count) {
            gain += mat2x3(dx * change_of(6u * c), change_of(6u * c + 3u));
        }
    }
    return gain;
}
