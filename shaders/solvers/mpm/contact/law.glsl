// How a collider pushes on a particle. Lengths are in cells, and times in substeps.
//
// Contact is between the particle and the true surface, so a slope has no staircase. It is
// a spring and a dashpot as stiff as a substep allows, with a second spring for friction that slips
// at Coulomb's limit (Cundall and Strack 1979). A hard limit on the particle's next move backs it.
#include "lib/friction.glsl"
#include "solvers/mpm/contact/limit.glsl"
#include "solvers/mpm/step.glsl"

// A substep that is cut short, to land on a time, keeps the forces of a whole one.
#define STIFFNESS (0.4 * step_share * step_share)
#define DAMPING (0.7 * step_share)

const float CONTACT_RANGE = 1.25; // more than a particle and a collider can close in a substep
const float CLEARANCE = 0.03;     // the hard limit
const float CORNER_GAP = 0.2;     // more than a particle and a thin wall can close

struct Contact {
    uint collider;
    vecd normal;
    float gap;
    vecd carried; // the travel of the collider's surface
    vecd slip;    // the particle's travel, relative to the surface's
    float friction;
    float radius;   // of the particle along the normal, as it is deformed
    float firmness; // of the spring along the normal, in STIFFNESS
    float thinning; // how much that radius shrinks in this substep
};

// What a particle remembers of its nearest collider, in the column `grip`.
struct ContactHistory {
    vecd stretch; // of the friction spring
    float rest;   // the gap at which the normal spring is slack, or 0 without a contact
    bool is_bonded;
};

const float CLAMPED = 64.0;        // the `rest` of a particle inside a clamp
const float NEAR_SINK = 96.0;      // the stored `rest` of a particle that is near only a sink
const float BREAKS_AT = 0.5;       // the stretch of a bond or of the friction spring
const float MAX_COMPRESSION = 1.0; // of the normal spring, beyond the particle's radius

ContactHistory history_of(vec4 grip) {
    return ContactHistory(vecd(grip), grip.w == NEAR_SINK ? 0.0 : abs(grip.w), grip.w < 0.0);
}

vec4 grip_from(ContactHistory history, bool is_in_range) {
    float rest = is_in_range && history.rest == 0.0 ? NEAR_SINK : history.rest;
    return vec4(widen(history.stretch), history.is_bonded ? -rest : rest);
}

float normal_push(Contact c, float stiffness, float rest) {
    return stiffness * (rest - max(c.gap, 0.0)) - DAMPING * dot(c.slip, c.normal);
}

vecd along_surface(Contact c, vecd v) {
    return v - dot(v, c.normal) * c.normal;
}

// The push of a collider that is not the nearest, as in a corner. Its friction has no spring.
vecd secondary_push(Contact c, ContactHistory history) {
    float rest = min(history.rest > 0.0 ? history.rest : c.gap, c.radius);
    float push = history.rest == CLAMPED ? 0.0 : max(normal_push(c, STIFFNESS, rest), 0.0);
    return push * c.normal -
           clamp_length(0.4 * DAMPING * along_surface(c, c.slip), c.friction * push);
}

// `rest` begins at the particle's radius, or less if the particle begins nearer. The spring must
// end at the particle's surface, where its force acts, or it could feed vibrations. So `rest`
// follows that surface, within bounds that keep a flowing material off the collider. A bond's
// bounds are wide: springs that pull as well as push would fight at a bound, and diverge.
void update_rest(Contact c, bool holds_on, inout ContactHistory history) {
    if (history.rest == 0.0 || history.rest == CLAMPED) {
        history.is_bonded = holds_on && c.gap < 2.1 * c.radius;
        history.rest = max(history.is_bonded ? c.gap : min(c.gap, c.radius), 1e-3);
    } else {
        vec2 bounds = history.is_bonded ? vec2(0.1, CONTACT_RANGE) : vec2(0.75, 1.25) * c.radius;
        history.rest = clamp(history.rest - c.thinning, min(history.rest, bounds.x),
                             max(history.rest, bounds.y));
    }
    history.is_bonded = holds_on && c.gap < history.rest + (history.is_bonded ? BREAKS_AT : 1e-3);
    if (!history.is_bonded && c.gap > history.rest) {
        history.rest = min(c.gap, c.radius);
    }
}

// Returns the change of the particle's travel.
vecd nearest_push(Contact c, bool holds_on, inout ContactHistory history) {
    update_rest(c, holds_on, history);
    float push = normal_push(c, c.firmness * STIFFNESS, history.rest);
    push = history.is_bonded ? push : max(push, 0.0);
    float most = c.friction * (history.is_bonded ? step_share * step_share : push);
    history.stretch = clamp_length(along_surface(c, history.stretch + c.slip), BREAKS_AT);
    vecd drag = STIFFNESS * history.stretch + DAMPING * along_surface(c, c.slip);
    if (length(drag) > most) {
        drag = clamp_length(drag, most);
        history.stretch = clamp_length(drag / STIFFNESS, BREAKS_AT);
    }
    // What the hard limit will hold back compresses the spring all the same.
    float blocked = -dot(c.slip, c.normal) - max(c.gap - CLEARANCE, 0.0);
    float room = max(c.radius + MAX_COMPRESSION / c.firmness - history.rest, 0.0);
    history.rest += clamp(blocked / c.firmness, 0.0, room);
    return push * c.normal - drag;
}

vecd clamp_push(Contact c, inout ContactHistory history) {
    history = ContactHistory(history.stretch + c.slip, CLAMPED, false);
    return -STIFFNESS * history.stretch - DAMPING * c.slip;
}

// The hard limit at one surface. A particle that is too near is eased out.
vec4 limit_for(Contact c) {
    float out_by = min(CLEARANCE - c.gap, c.gap < 0.0 ? 0.1 : 0.01);
    return vec4(widen(c.normal), dot(c.carried, c.normal) + out_by);
}

// One limit cannot keep a particle from two surfaces, so in a corner it is steered out along both.
vec4 limit_in_corner(Contact a, Contact b) {
    float cosine = dot(a.normal, b.normal);
    if (b.gap > CORNER_GAP || abs(cosine) > 0.97) {
        return limit_for(a);
    }
    vec2 lacking = vec2(0.0, dot(b.carried - a.carried, b.normal)) + 0.01;
    vec2 shares = (lacking - cosine * lacking.yx) / (1.0 - cosine * cosine);
    return vec4(widen(a.carried + clamp_length(shares.x * a.normal + shares.y * b.normal, 0.5)),
                STEERED);
}
