// The share of each node's kernel that lies in colliders, which a liquid counts as full.
#include "rigid/collider.glsl"
#include "solvers/mpm/contact/sides.glsl"
#include "solvers/mpm/contact/visits.glsl"
#include "solvers/mpm/grid/walls.glsl"

layout(std430) restrict writeonly buffer node_solids {
    float in_colliders[];
};

// Surfaces that face the same way cover the same part of a kernel, and those at right angles
// independent parts. Returns the share that a surface covers of what `covered` has left free.
float further_share(float share, vec3 normal, vec4 covered) {
    float alike = max(dot(normal, covered.xyz), 0.0);
    float shared_part = min(alike * alike * covered.w, 0.999);
    return max(share - shared_part, 0.0) / (1.0 - shared_part);
}

float beyond_walls(float share, vec3 normal, ivecd point) {
    for (int face = 0; face < FACES; face++) {
        vec4 wall = vec4(widen(inward(face) * axis_of(face)), share_in_wall(face, point));
        share = further_share(share, normal, wall);
    }
    return share;
}

// `greatest` is the normal and the share of the surface that has covered most.
void cover(vec4 surface, ivecd point, inout float free, inout vec4 greatest) {
    float share = beyond_walls(bspline_below(-surface.w / dx, SUPPORT), surface.xyz, point);
    free *= 1.0 - further_share(share, surface.xyz, greatest);
    greatest = share > greatest.w ? vec4(surface.xyz, share) : greatest;
}

// It calls collider_at in only one place, since a compiler inlines all the shapes at each.
float share_in_colliders(uint visit, ivecd point) {
    float free = 1.0, reach = 0.5 * float(SUPPORT) * dx;
    vec4 greatest = vec4(0.0);
    vecd x = dx * vecd(point - MARGIN);
    EACH_NEARBY(c, visit) {
        vecd step = vecd(0.0);
        vec4 surface = vec4(0.0);
        bool goes_on = !has_flag(c, IS_SINK);
        for (int face = 1; goes_on; face++) {
            vec4 found = collider_at(c, x + step);
            surface = face == 1 ? found : second_face(c, step, found, surface, reach);
            if (surface.w < reach) {
                cover(surface, point, free, greatest);
            }
            goes_on = face < DIM && surface.w < reach && surface.w >= -reach;
            step = step_beside(step, surface, reach);
        }
    }
    return 1.0 - free;
}

// For a node's far-side copy, all is solid from the wall's far face towards the node.
float share_behind(vec4 plane, ivecd point) {
    float size = max(length(plane.xyz), 1.0);
    float share = bspline_below(plane.w / size + 0.5 * (size - 1.0), SUPPORT);
    return beyond_walls(share, -plane.xyz / size, point);
}

// Whether the visit's colliders are just where they were in the segment's last substep.
bool stands_still(uint visit) {
    if (substep == 0) {
        return false;
    }
    bool is_still = true;
    EACH_NEARBY(c, visit) {
        uint now = pose_substep * collider_count + c, before = now - collider_count;
        is_still = is_still && poses[now].position == poses[before].position &&
                   poses[now].rotation == poses[before].rotation;
    }
    return is_still;
}

void measure_solids(uint visit) {
    Node node = Node(visits[visit].place, gl_LocalInvocationIndex);
    ivecd point = point_of(site_in(node.slot), node.place);
    if (!stands_still(visit)) {
        in_colliders[node.slot * BLOCK_NODES + node.place] = share_in_colliders(visit, point);
    }
#if THIN_WALLS
    vec4 plane = wall_planes[plane_index(node, plane_set)];
    in_colliders[(node.slot + block_count) * BLOCK_NODES + node.place] = share_behind(plane, point);
#endif
}
