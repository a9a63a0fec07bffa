// How a collider pushes on a particle, in cells and substeps.
//
// Contact is between the particle and the true surface, so it has no staircase and no reach. It is
// a spring and a dashpot as stiff as a substep allows, with a second spring for friction that slips
// at Coulomb's limit (Cundall and Strack 1979). A hard limit on the particle's next move backs it.
#include "solvers/mpm/limit.glsl"

// A substep that is cut short, to land on a time, has the forces of a whole one and not its kicks.
uniform float step_share;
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
    vecd slip;    // the particle's, relative to that
    float friction;
    float radius;   // of the particle along the normal, as it is deformed
    float firmness; // of the spring along the normal, in STIFFNESS
    float thinning; // how much nearer to the particle its surface comes in this substep
};

// What a particle remembers of its nearest collider. `rest` is the gap at which the spring is
// slack: its radius, or less if it began nearer, so that it begins at rest. It is 0 when there is
// none.
struct Grip {
    vecd stretch;
    float rest;
    bool is_bonded;
};

const float HELD = 64.0;      // the `rest` of a particle inside a clamp
const float NEAR_SINK = 96.0; // that of one near only a sink, as it is stored
const float BREAKS_AT = 0.5;
const float MOST_COMPRESSION = 1.0; // of the spring, beyond the particle's radius

Grip grip_of(vec4 stored) {
    return Grip(vecd(stored), stored.w == NEAR_SINK ? 0.0 : abs(stored.w), stored.w < 0.0);
}

vec4 stored_form(Grip grip, bool is_watched) {
    grip.rest = is_watched && grip.rest == 0.0 ? NEAR_SINK : grip.rest;
    return vec4(widen(grip.stretch), grip.is_bonded ? -grip.rest : grip.rest);
}

vecd within(vecd v, float most) {
    return length(v) > most ? most * normalize(v) : v;
}

float pressing(Contact c, float stiffness, float rest) {
    return stiffness * (rest - max(c.gap, 0.0)) - DAMPING * dot(c.slip, c.normal);
}

vecd along_surface(Contact c, vecd v) {
    return v - dot(v, c.normal) * c.normal;
}

// For a collider that is not the nearest, as in a corner: the same without memory.
vecd passing_push(Contact c, Grip grip) {
    float rest = min(grip.rest > 0.0 ? grip.rest : c.gap, c.radius);
    float push = grip.rest == HELD ? 0.0 : max(pressing(c, STIFFNESS, rest), 0.0);
    return push * c.normal - within(0.4 * DAMPING * along_surface(c, c.slip), c.friction * push);
}

// The spring ends at the particle's surface, where its force acts, or it could feed vibrations. So
// `rest` follows that surface, within bounds that keep a flowing material off the collider. A
// bond's are wide: springs that pull as well as push would fight each other at a bound, and
// diverge.
void update_rest(Contact c, bool holds_on, inout Grip grip) {
    float radius = c.radius;
    if (grip.rest == 0.0 || grip.rest == HELD) {
        grip.is_bonded = holds_on && c.gap < 2.1 * radius;
        grip.rest = max(grip.is_bonded ? c.gap : min(c.gap, radius), 1e-3);
    } else {
        vec2 bounds = grip.is_bonded ? vec2(0.1, CONTACT_RANGE) : vec2(0.75, 1.25) * radius;
        grip.rest =
            clamp(grip.rest - c.thinning, min(grip.rest, bounds.x), max(grip.rest, bounds.y));
    }
    grip.is_bonded = holds_on && c.gap < grip.rest + (grip.is_bonded ? BREAKS_AT : 1e-3);
    if (!grip.is_bonded && c.gap > grip.rest) {
        grip.rest = min(c.gap, radius);
    }
}

// Gives the change of the particle's travel.
vecd nearest_push(Contact c, bool holds_on, inout Grip grip) {
    update_rest(c, holds_on, grip);
    float push = pressing(c, c.firmness * STIFFNESS, grip.rest);
    push = grip.is_bonded ? push : max(push, 0.0);
    float most = c.friction * (grip.is_bonded ? step_share * step_share : push);
    grip.stretch = within(along_surface(c, grip.stretch + c.slip), BREAKS_AT);
    vecd drag = STIFFNESS * grip.stretch + DAMPING * along_surface(c, c.slip);
    if (length(drag) > most) {
        drag = within(drag, most);
        grip.stretch = within(drag / STIFFNESS, BREAKS_AT);
    }
    // What the hard limit will hold back compresses the spring all the same.
    float blocked = -dot(c.slip, c.normal) - max(c.gap - CLEARANCE, 0.0);
    float room = max(c.radius + MOST_COMPRESSION / c.firmness - grip.rest, 0.0);
    grip.rest += clamp(blocked / c.firmness, 0.0, room);
    return push * c.normal - drag;
}

vecd holding_push(Contact c, inout Grip grip) {
    grip = Grip(grip.stretch + c.slip, HELD, false);
    return -STIFFNESS * grip.stretch - DAMPING * c.slip;
}

// As in solvers/mpm/limit.glsl. A particle that is too near is eased out.
vec4 limit_for(Contact c) {
    float out_by = min(CLEARANCE - c.gap, c.gap < 0.0 ? 0.1 : 0.01);
    return vec4(widen(c.normal), dot(c.carried, c.normal) + out_by);
}

// One limit cannot keep a particle from two surfaces, so there it moves with both, and is eased
// out.
vec4 limit_in_corner(Contact a, Contact b) {
    float cosine = dot(a.normal, b.normal);
    if (b.gap > CORNER_GAP || abs(cosine) > 0.97) {
        return limit_for(a);
    }
    vec2 lacking = vec2(0.0, dot(b.carried - a.carried, b.normal)) + 0.01;
    vec2 shares = (lacking - cosine * lacking.yx) / (1.0 - cosine * cosine);
    return vec4(widen(a.carried + within(shares.x * a.normal + shares.y * b.normal, 0.5)), STEERED);
}
