// Contact with nearby planes: friction, adhesion, and a hard limit that keeps particles outside.
#include "constitutive/material.glsl"
#include "lib/friction.glsl"
#include "solvers/common/reaction.glsl"

const float CLEARANCE = 0.1;   // the least gap, in cells
const float FIRST_LAYER = 0.5; // the gap within which a particle touches

uniform float sticky_friction; // at which nothing slides

struct Move {
    vecd velocity; // that the particle keeps
    vecd drift;    // the velocity that it moves by
};

struct Plane {
    vecd normal;
    float gap;
    vecd velocity;
    uint owner;
};

Plane plane_of(uint i, int k) {
    vec4 shape = READ(PLANES + k, i);
    return Plane(vecd(shape), shape.w, plane_velocity(i, k), plane_owner(i, k));
}

float friction_of(uint owner) {
    return is_collider(owner) ? colliders[owner].friction
                              : wall_friction[(owner - FIRST_WALL) % 6u];
}

// A roller or sticky solid holds the layer that touches it. That layer may leave only as fast as
// liquid flows in along the plane, which a kernel cut by the solid underrates by up to half.
// Returns the speed that the particle loses.
float adhere(Plane plane, matd gradient, inout Move move) {
    float inflow = dot(plane.normal, gradient * plane.normal) - trace(widen(gradient));
    float allowed = 2.0 * dx * max(plane.gap, 0.0) * max(inflow, 0.0);
    float held = max(dot(move.velocity - plane.velocity, plane.normal) - allowed, 0.0);
    move = Move(move.velocity - held * plane.normal, move.drift - held * plane.normal);
    return held;
}

// Returns the speed that stopping the particle takes. A particle that is too near is eased out by
// its drift alone, and so gains no speed.
float keep_clear(Plane plane, inout Move move) {
    float least = min(CLEARANCE - plane.gap, plane.gap < 0.0 ? 0.1 : 0.02) / cells_per_speed;
    float lacking = least - dot(move.drift - plane.velocity, plane.normal);
    if (lacking <= 0.0) {
        return 0.0;
    }
    float stopped = max(min(least, 0.0) - dot(move.velocity - plane.velocity, plane.normal), 0.0);
    move = Move(move.velocity + stopped * plane.normal, move.drift + lacking * plane.normal);
    return stopped;
}

vecd sliding_of(Plane plane, vecd velocity) {
    return velocity - plane.velocity - dot(velocity - plane.velocity, plane.normal) * plane.normal;
}

// Coulomb friction on a plane that has pushed by the speed `pressing`. Returns the velocity gained.
vecd apply_friction(Plane plane, float pressing, inout Move move) {
    float friction = friction_of(plane.owner), most = friction * max(pressing, 0.0);
    vecd sliding = sliding_of(plane, move.velocity);
    float share = friction >= sticky_friction ? float(plane.gap < FIRST_LAYER)
                                              : friction_share(most, length(sliding));
    move =
        Move(move.velocity - share * sliding, move.drift - share * sliding_of(plane, move.drift));
    return -share * sliding;
}

// In a wedge the planes' limits undo one another, so the particle must move with the nearest plane.
bool is_wedged(uint i, vecd drift) {
    bool would_enter = false;
    for (int k = 0; k < plane_count(i); k++) {
        Plane plane = plane_of(i, k);
        float closing = cells_per_speed * dot(plane.velocity - drift, plane.normal);
        would_enter = would_enter || (plane.gap >= 0.0 && closing > 0.5 * plane.gap + 1e-3 &&
                                      closing > plane.gap - 0.3 * CLEARANCE);
    }
    return would_enter;
}

// `pressing` is the speed that each plane has given the particle so far. A method with a grid has
// already applied its reaction to the solids.
void resolve_contact(uint i, vecd cells, float mass, vec3 pressing, matd gradient,
                     inout Move move) {
    Plane nearest = plane_of(i, 0);
    if (nearest.gap < 0.0 && is_collider(nearest.owner) &&
        has_flag(nearest.owner, KEEPS_PARTICLES)) {
        apply_reaction(nearest.owner, cells, mass * (nearest.velocity - move.velocity));
        move = Move(nearest.velocity, nearest.velocity);
        return;
    }
    int count = plane_count(i);
    vec3 stopped = vec3(0.0), held = vec3(0.0);
    mat3 frictions = mat3(0.0);
    for (int k = 0; k < count; k++) {
        Plane plane = plane_of(i, k);
        // Liquid under pressure leaves no void, and its particles must be free to change places.
        if (is_adhesive(plane.owner) && plane.gap < FIRST_LAYER && pressing[k] <= 0.0) {
            held[k] = adhere(plane, gradient, move);
        }
    }
    for (int sweep = 0; sweep < 4; sweep++) {
        for (int k = 0; k < count; k++) {
            stopped[k] += keep_clear(plane_of(i, k), move);
            if (sweep == 0) {
                frictions[k] =
                    widen(apply_friction(plane_of(i, k), pressing[k] + stopped[k], move));
            }
        }
    }
    move.drift = is_wedged(i, move.drift) ? nearest.velocity : move.drift;
    if (stopped != vec3(0.0)) {
        atomicAdd(status.clamps, 1u);
    }
    for (int k = 0; k < count; k++) {
        Plane plane = plane_of(i, k);
        float pushed = stopped[k] - held[k] + (bool(HAS_GRID) ? 0.0 : pressing[k]);
        vecd gain = pushed * plane.normal + vecd(frictions[k]);
        if (gain != vecd(0.0)) {
            apply_reaction(plane.owner, cells, mass * gain);
            if (is_collider(plane.owner) && has_flag(plane.owner, IS_FREE)) {
                // rigid/move_bodies.comp moves a light body as if this load clung to it.
                float load = load_on(plane.owner, dx * cells, mass * cell_volume);
                ADD_WIDE(POSE(plane.owner).sums[SUM_BORNE], wide_of(load))
            }
        }
    }
}
