// Finds the planes of solvers/mpm/sides.glsl for a substep, a work group for each visit of a block.
layout(local_size_x = 64) in;

#define PLANE_ACCESS
#include "numerics/dispatch.glsl"
#include "rigid/collider.glsl"
#include "solvers/mpm/sides.glsl"
#include "solvers/mpm/visits.glsl"

uniform int substep;
uniform bool transfers; // otherwise the grid is held, with its planes

const float THICKEST = 3.0; // in cells, of a wall that a support can span

shared bool has_planes;

// Looks through the nearest wall for its other face. Where there is none, nothing need be parted.
vec4 wall_plane_at(uint visit, vecd x) {
    uint nearest = MAX_COLLIDERS;
    vec4 surface = vec4(0.0, 0.0, 0.0, PLANE_REACH * dx);
    EACH_NEARBY(c, visit) {
        vec4 found = has_flag(c, IS_THIN) ? collider_at(c, x) : surface;
        nearest = found.w < surface.w ? c : nearest;
        surface = found.w < surface.w ? found : surface;
    }
    for (float depth = 0.25; nearest < MAX_COLLIDERS && depth < THICKEST + 0.5; depth += 0.5) {
        vec4 beyond = collider_at(nearest, x - (surface.w + depth * dx) * vecd(surface));
        if (beyond.w > 0.0 && dot(beyond.xyz, surface.xyz) < 0.0) {
            float thickness = max(depth - beyond.w / dx, 0.0);
            return (1.0 + thickness) * vec4(surface.xyz, surface.w / dx + 0.5 * thickness);
        }
    }
    return vec4(0.0);
}

void main() {
    uint visit = group_index();
    if (visit >= block_visits) {
        return;
    }
    uint slot = visits[visit].place;
    has_planes = false;
    barrier();
    Node node = Node(slot, gl_LocalInvocationIndex);
    vec4 plane = transfers
                     ? wall_plane_at(visit, dx * vecd(point_of(site_in(slot), node.place) - MARGIN))
                     : wall_planes[plane_index(node, substep - 1)];
    wall_planes[plane_index(node, substep)] = plane;
    if (plane != vec4(0.0)) {
        has_planes = true;
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        wall_planes[plane_index(Node(slot, BLOCK_NODES), substep)] = vec4(has_planes);
    }
}
