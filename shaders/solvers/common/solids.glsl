// The walls and colliders near a point, as up to three planes: enough for a corner.
#include "rigid/collider.glsl"
#include "solvers/common/work.glsl"
#include "world/position.glsl"

uniform float wall_friction[2 * DIM]; // below 0 where there is no wall
uniform uint holding_walls;           // a bit for each that does not let go
uniform float face_range;

struct Nearby {
    mat3x4 planes; // the nearest first; one that is not in use has no normal
    uvec3 owners;
};

// Of two that face the same way, only the nearer counts.
void note_face(inout Nearby near, vec4 plane, uint owner) {
    vec3 normal = plane.xyz;
    bool is_done = plane.w >= face_range;
    for (int k = 0; k < FACES; k++) {
        vec4 held = near.planes[k];
        uint holder = near.owners[k];
        if (!is_done && plane.w <= held.w) {
            near.planes[k] = plane;
            near.owners[k] = owner;
            plane = held;
            owner = holder;
        }
        is_done = is_done || dot(normal, held.xyz) > 0.9;
    }
}

bool is_within_reach(uint c, vecd x) {
    return length(arm_to(c, x)) < colliders[c].middle.w + face_range * dx;
}

void note_collider(inout Nearby near, uint c, vecd x) {
    const float CORNER = 1.2; // how near a second face must be
    vec4 surface = collider_at(c, x);
    vecd step = vecd(0.0);
    for (int face = 1; surface.w < face_range * dx; face++) {
        note_face(near, vec4(surface.xyz, surface.w / dx), c);
        if (face == DIM || abs(surface.w) > CORNER * dx) {
            break;
        }
        surface = face_beside(c, step, x, surface, CORNER * dx);
    }
}

// `cells` counts from the domain's near corner.
Nearby solids_near(vecd cells) {
    vec4 none = vec4(0.0, 0.0, 0.0, face_range);
    Nearby near = Nearby(mat3x4(none, none, none), uvec3(FIRST_WALL));
    vecd size = cells_in_domain(Place(domain_end_cell, domain_end_fraction));
    for (int face = 0; face < 2 * DIM; face++) {
        vec3 normal = float(1 - 2 * (face % 2)) * vec3(equal(ivec3(face / 2), ivec3(0, 1, 2)));
        float gap = dot(vecd(normal), cells - float(face % 2) * size);
        if (wall_friction[face] >= 0.0 && gap < face_range) {
            note_face(near, vec4(normal, gap), FIRST_WALL + uint(face));
        }
    }
#if COLLIDERS
    for (uint c = 0u; c < collider_count; c++) {
        if (!has_flag(c, IS_SINK) && is_within_reach(c, dx * cells)) {
            note_collider(near, c, dx * cells);
        }
    }
#endif
    return near;
}

bool is_collider(uint owner) {
    return bool(COLLIDERS) && owner < FIRST_WALL;
}

bool holds_on(uint owner) {
    return is_collider(owner) ? has_flag(owner, HOLDS_ON)
                              : (holding_walls >> (owner - FIRST_WALL) % 6u & 1u) != 0u;
}

bool is_thin(uint owner) {
    return bool(THIN_WALLS) && owner < FIRST_WALL && has_flag(owner, IS_THIN);
}

vecd solid_velocity(uint owner, vecd cells) {
    return is_collider(owner) ? velocity_at(owner, dx * cells) : vecd(0.0);
}
