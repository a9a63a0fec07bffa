// The walls and colliders near a point, as up to three planes: enough for a corner.
#include "rigid/collider.glsl"
#include "solvers/common/work.glsl"
#include "world/position.glsl"

uniform float wall_friction[2 * DIM]; // below 0 where there is no wall
uniform uint adhesive_walls;          // a bit for each roller or sticky wall
uniform float plane_range;            // in cells

// The owner of a plane is a collider's index, or this plus the index of a wall.
const uint FIRST_WALL = uint(MAX_COLLIDERS);

struct Nearby {
    mat3x4 planes; // normal and gap, nearest first; an unused plane has no normal
    uvec3 owners;
};

// Inserts a plane by its gap. Of two planes that face the same way, only the nearer is kept.
void add_plane(inout Nearby near, vec4 plane, uint owner) {
    vec3 normal = plane.xyz;
    bool is_done = plane.w >= plane_range;
    for (int k = 0; k < MAX_PLANES; k++) {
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

void add_collider(inout Nearby near, uint c, vecd x) {
    const float CORNER = 1.2; // how many cells away a collider's second face may be
    vec4 surface = collider_at(c, x);
    vecd step = vecd(0.0);
    for (int face = 1; surface.w < plane_range * dx; face++) {
        add_plane(near, vec4(surface.xyz, surface.w / dx), c);
        if (face == DIM || abs(surface.w) > CORNER * dx) {
            break;
        }
        surface = face_beside(c, step, x, surface, CORNER * dx);
    }
}

// `cells` counts from the domain's near corner.
Nearby solids_near(vecd cells) {
    vec4 none = vec4(0.0, 0.0, 0.0, plane_range);
    Nearby near = Nearby(mat3x4(none, none, none), uvec3(FIRST_WALL));
    vecd size = cells_in_domain(Place(domain_end_cell, domain_end_fraction));
    for (int face = 0; face < 2 * DIM; face++) {
        vec3 normal = float(1 - 2 * (face % 2)) * vec3(equal(ivec3(face / 2), ivec3(0, 1, 2)));
        float gap = dot(vecd(normal), cells - float(face % 2) * size);
        if (wall_friction[face] >= 0.0 && gap < plane_range) {
            add_plane(near, vec4(normal, gap), FIRST_WALL + uint(face));
        }
    }
#if COLLIDERS
    for (uint c = 0u; c < collider_count; c++) {
        if (!has_flag(c, IS_SINK) && may_reach(c, dx * cells, plane_range * dx)) {
            add_collider(near, c, dx * cells);
        }
    }
#endif
    return near;
}

bool is_collider(uint owner) {
    return bool(COLLIDERS) && owner < FIRST_WALL;
}

bool is_adhesive(uint owner) {
    return is_collider(owner) ? has_flag(owner, HOLDS_ON)
                              : (adhesive_walls >> (owner - FIRST_WALL) % 6u & 1u) != 0u;
}

bool is_thin(uint owner) {
    return bool(THIN_WALLS) && owner < FIRST_WALL && has_flag(owner, IS_THIN);
}

vecd solid_velocity(uint owner, vecd cells) {
    return is_collider(owner) ? velocity_at(owner, dx * cells) : vecd(0.0);
}
