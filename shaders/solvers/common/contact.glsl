// The last word on a particle's move: friction, adhesion, and a hard limit that no solid is
// entered.
#include "constitutive/material.glsl"
#include "lib/friction.glsl"
#include "solvers/common/reaction.glsl"

const float CLEARANCE = 0.1;
const float FIRST_LAYER = 0.5; // the gap within which a particle touches
const float STICKY = 1e6;      // as in world/settings.h

struct Move {
    vecd velocity;
    vecd drift; // the velocity that it moves by
};

struct Face {
    vecd normal;
    float gap;
    vecd carried;
    uint owner;
};

Face face_of(uint i, int k) {
    vec4 plane = GIVEN(PLANES + k, i), carried = GIVEN(CARRIED + k, i);
    return Face(vecd(plane), plane.w, vecd(carried), uint(carried.w));
}

float friction_of(uint owner) {
    return is_collider(owner) ? colliders[owner].friction
                              : wall_friction[(owner - FIRST_WALL) % 6u];
}

// A roller or a sticky face keeps the layer that touches it. That may leave only as fast as liquid
// flows in along the face, which a kernel that the solid cuts underrates by up to half. Gives the
// speed that it takes away.
float hold_on(Face face, matd gradient, inout Move move) {
    mat3 whole = widen(gradient);
    float divergence = whole[0][0] + whole[1][1] + whole[2][2];
    float inflow = dot(face.normal, gradient * face.normal) - divergence;
    float allowed = 2.0 * dx * max(face.gap, 0.0) * max(inflow, 0.0);
    float held = max(dot(move.velocity - face.carried, face.normal) - allowed, 0.0);
    move = Move(move.velocity - held * face.normal, move.drift - held * face.normal);
    return held;
}

// Gives the speed that it takes away. One that is too near is eased out, and gains no speed by it.
float hold_back(Face face, inout Move move) {
    float least = min(CLEARANCE - face.gap, face.gap < 0.0 ? 0.1 : 0.02) / cells_per_speed;
    float lacking = least - dot(move.drift - face.carried, face.normal);
    if (lacking <= 0.0) {
        return 0.0;
    }
    float stopped = max(min(least, 0.0) - dot(move.velocity - face.carried, face.normal), 0.0);
    move = Move(move.velocity + stopped * face.normal, move.drift + lacking * face.normal);
    return stopped;
}

vecd sliding_of(Face face, vecd velocity) {
    return velocity - face.carried - dot(velocity - face.carried, face.normal) * face.normal;
}

// Coulomb's, for a face that has given the particle the speed `pressing`. Gives the change.
vecd rub(Face face, float pressing, inout Move move) {
    float friction = friction_of(face.owner), most = friction * max(pressing, 0.0);
    vecd sliding = sliding_of(face, move.velocity);
    float share =
        friction >= STICKY ? float(face.gap < FIRST_LAYER) : friction_share(most, length(sliding));
    move = Move(move.velocity - share * sliding, move.drift - share * sliding_of(face, move.drift));
    return -share * sliding;
}

// A light body moves as if what presses on it clung to it (rigid/move_bodies.comp).
void note_load(uint c, vecd cells, float mass) {
    float load = load_on(c, dx * cells, mass * cell_volume);
    ADD_WIDE(POSE(c).sums[SUM_BORNE], wide_of(load))
}

// In a wedge, where the limits undo one another, it moves with the nearest face.
bool is_wedged(uint i, vecd drift) {
    bool would_enter = false;
    for (int k = 0; k < face_count(i); k++) {
        Face face = face_of(i, k);
        float closing = cells_per_speed * dot(face.carried - drift, face.normal);
        would_enter = would_enter || (face.gap >= 0.0 && closing > 0.5 * face.gap + 1e-3 &&
                                      closing > face.gap - 0.3 * CLEARANCE);
    }
    return would_enter;
}

// `pressing` is the speed that each face has given it; a grid has told the solids of that itself.
void meet_solids(uint i, vecd cells, float mass, vec3 pressing, matd gradient, inout Move move) {
    Face nearest = face_of(i, 0);
    if (nearest.gap < 0.0 && is_collider(nearest.owner) &&
        has_flag(nearest.owner, KEEPS_PARTICLES)) {
        react(nearest.owner, cells, mass * (nearest.carried - move.velocity));
        move = Move(nearest.carried, nearest.carried);
        return;
    }
    int count = face_count(i);
    vec3 stopped = vec3(0.0), held = vec3(0.0);
    mat3 rubbed = mat3(0.0);
    for (int k = 0; k < count; k++) {
        Face face = face_of(i, k);
        // Liquid under pressure leaves no void, and its particles must be free to change places.
        if (holds_on(face.owner) && face.gap < FIRST_LAYER && pressing[k] <= 0.0) {
            held[k] = hold_on(face, gradient, move);
        }
    }
    for (int sweep = 0; sweep < 4; sweep++) {
        for (int k = 0; k < count; k++) {
            stopped[k] += hold_back(face_of(i, k), move);
            if (sweep == 0) {
                rubbed[k] = widen(rub(face_of(i, k), pressing[k] + stopped[k], move));
            }
        }
    }
    move.drift = is_wedged(i, move.drift) ? nearest.carried : move.drift;
    if (stopped != vec3(0.0)) {
        atomicAdd(status.clamps, 1u);
    }
    for (int k = 0; k < count; k++) {
        Face face = face_of(i, k);
        float pushed = stopped[k] - held[k] + (bool(HAS_GRID) ? 0.0 : pressing[k]);
        vecd gain = pushed * face.normal + vecd(rubbed[k]);
        if (gain != vecd(0.0)) {
            react(face.owner, cells, mass * gain);
            if (is_collider(face.owner) && has_flag(face.owner, IS_FREE)) {
                note_load(face.owner, cells, mass);
            }
        }
    }
}
