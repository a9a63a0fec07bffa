// Finds the nodes' planes for a transfer, with a work group for each block that is near a collider.
layout(local_size_x = 64) in;

#define WRITES_PLANES
#include "numerics/dispatch.glsl"
#include "rigid/collider.glsl"
#include "solvers/mpm/contact/sides.glsl"
#include "solvers/mpm/contact/visits.glsl"

const float THICKEST = 3.0; // the thickest wall that a support can span, in cells

// Looks through the nearest wall for its other face. Without one, the node needs no plane.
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
    OWN_GROUP(visit, block_visits)
    Node node = Node(visits[visit].place, gl_LocalInvocationIndex);
    vecd x = dx * vecd(point_of(site_in(node.slot), node.place) - MARGIN);
    store_plane(node, wall_plane_at(visit, x));
}
