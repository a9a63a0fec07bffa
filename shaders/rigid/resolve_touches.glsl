// Inelastic contact with friction between rigid bodies, within one work group: Jacobi iterations on
// the impulses, with each body's mass split among its active touches (Tonge et al. 2012). Those
// converge slowly where a heavy body lies on a light one, so in some further ones a light body that
// is supported does not yield to it (Guendelman et al. 2003).
#include "rigid/touch.glsl"

uniform float dx, dt;
uniform dvec3 gravity;

const int ITERATIONS = 12, FURTHER_ITERATIONS = 12;
const float CHANGE_UNITS = 17592186044416.0; // 2^44 for a cell per substep

shared vec3 body_linear[MAX_COLLIDERS], body_angular[MAX_COLLIDERS];
shared uvec2 body_changes[MAX_COLLIDERS * 6u];
shared uint body_touches[MAX_COLLIDERS];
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
                     dot(lever, colliders[c].mobility * lever);
    return per_mass < 1e-6 ? 0.0
                           : float(max(body_touches[c], 1u)) * colliders[c].may_move.w * per_mass;
}

void push(uint c, vec3 x, vec3 impulse) {
    if (!is_free(c)) {
        return;
    }
    impulse *= colliders[c].may_move.w * (dt / dx) * CHANGE_UNITS;
    vec3 linear = colliders[c].may_move.xyz * impulse;
    vec3 angular = dx * (colliders[c].mobility * cross(arm_to(c, vecd(x)), impulse));
    for (uint k = 0u; k < 6u; k++) {
        ADD_WIDE(body_changes[6u * c + k], wide_of(k < 3u ? linear[k] : angular[k - 3u]))
    }
}

// The speed by which the touch approaches too fast. An overlap opens slowly, so as to add no
// energy.
float excess_speed(Touch t, vec3 relative) {
    float allowed = max(t.place.w / dt, max(0.1 * t.place.w / dt, -0.3 * sqrt(9.81 * dx)));
    return -dot(relative, t.normal.xyz) - allowed;
}

vec3 relative_velocity(Touch t) {
    return point_velocity(t.body, t.place.xyz) - point_velocity(t.other, t.place.xyz);
}

bool is_active(Touch t) {
    return t.impulse.w > 0.0 || excess_speed(t, relative_velocity(t)) > 0.0;
}

// The lower and the upper of two that lie on each other, or twice A_WALL.
uvec2 lower_and_upper(Touch t) {
    float rise = dot(t.normal.xyz, -vec3(gravity)), least = 0.5 * length(vec3(gravity));
    return rise > least    ? uvec2(t.other, t.body)
           : rise < -least ? uvec2(t.body, t.other)
                           : uvec2(A_WALL);
}

bool can_support(uint c) {
    return !is_free(c) || is_supported[c];
}

// The light body under a heavy one, or A_WALL.
uint overloaded_in(Touch t) {
    uvec2 pair = lower_and_upper(t);
    bool are_free = is_free(pair.x) && is_free(pair.y);
    return are_free && is_supported[pair.x] &&
                   colliders[pair.x].may_move.w > 2.0 * colliders[pair.y].may_move.w
               ? pair.x
               : A_WALL;
}

float compliance(Touch t, vec3 direction) {
    return compliance(t.body, t.place.xyz, direction) + compliance(t.other, t.place.xyz, direction);
}

// The friction, and in w the push along the normal.
vec4 better_impulse(Touch t, vec3 relative) {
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
    return vec4(needed > 0.0 ? min(t.normal.w / needed, 1.0) * friction : vec3(0.0), pressing);
}

#define EACH_TOUCH(i) for (uint i = gl_LocalInvocationIndex; i < count; i += gl_WorkGroupSize.x)

void count_active(uint count) {
    EACH_TOUCH(i) {
        Touch t = touches[i];
        if (is_active(t)) {
            atomicAdd(body_touches[t.body], 1u);
            atomicAdd(body_touches[t.other % MAX_COLLIDERS], uint(t.other != A_WALL));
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

void improve_impulses(uint count, bool is_further) {
    EACH_TOUCH(i) {
        Touch t = touches[i];
        if (is_active(t)) {
            vec3 relative = relative_velocity(t);
            uint held = is_further ? overloaded_in(t) : A_WALL;
            t.body = t.body == held ? A_WALL : t.body;
            t.other = t.other == held ? A_WALL : t.other;
            vec4 better = better_impulse(t, relative), gain = better - t.impulse;
            touches[i].impulse = better;
            push(t.body, t.place.xyz, gain.xyz + gain.w * t.normal.xyz);
            push(t.other, t.place.xyz, -gain.xyz - gain.w * t.normal.xyz);
        }
    }
}

dvec3 change_of(uint first) {
    return dvec3(double_of(body_changes[first]), double_of(body_changes[first + 1u]),
                 double_of(body_changes[first + 2u])) /
           double(CHANGE_UNITS * dt);
}

// All threads call it, each with the velocities of the collider of its own number.
void resolve_touches(uint count, inout dvec3 linear, inout dvec3 angular) {
    uint c = gl_LocalInvocationIndex;
    gets_support[c] = false;
    is_overloaded = false;
    bool goes_on = true;
    for (int iteration = 0; goes_on; iteration++) {
        if (c < collider_count) {
            is_supported[c] = gets_support[c];
            body_linear[c] = vec3(linear);
            body_angular[c] = vec3(angular);
            body_touches[c] = 0u;
            for (uint k = 0u; k < 6u; k++) {
                body_changes[6u * c + k] = uvec2(0u);
            }
        }
        barrier();
        count_active(count);
        barrier();
        improve_impulses(count, iteration >= ITERATIONS);
        goes_on = iteration + 1 < ITERATIONS + (is_overloaded ? FURTHER_ITERATIONS : 0);
        barrier();
        if (c < collider_count) {
            linear += double(dx) * change_of(6u * c);
            angular += change_of(6u * c + 3u);
        }
    }
}
