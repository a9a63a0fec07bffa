// Finds the planes of mpm/sides.glsl for a substep, one work group per block.
layout(local_size_x = 64) in;

#define PLANE_ACCESS
#include "mpm/sides.glsl"
#include "numerics/dispatch.glsl"
#include "sim/nearby.glsl"

uniform int substep;

// In cells: the furthest that a particle is from its nodes, and a wall that they can span.
const float REACH = 0.5 * float(SUPPORT) * sqrt(float(DIM)), THICKEST = 3.0;

shared bool has_planes;

// Looks through the nearest wall for its other face. Where there is none, nothing need be parted.
vec4 plane_at(vecd x) {
    uint nearest = MAX_COLLIDERS;
    vec4 surface = vec4(0.0, 0.0, 0.0, REACH * dx);
    EACH_NEARBY(c) {
        vec4 found = collider_at(c, x);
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
    uint slot = group_index();
    if (slot >= block_count) {
        return;
    }
    Site site = site_in(slot);
    float half_block = 0.5 * float(BLOCK - 1);
    has_planes = false;
    find_nearby(dx * (vecd(BLOCK * site.block - MARGIN) + half_block),
                dx * (half_block * sqrt(float(DIM)) + REACH), IS_THIN);
    vec4 plane = plane_at(dx * vecd(point_of(site, gl_LocalInvocationIndex) - MARGIN));
    wall_planes[plane_index(Node(slot, gl_LocalInvocationIndex), substep)] = plane;
    if (plane != vec4(0.0)) {
        has_planes = true;
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        wall_planes[plane_index(Node(slot, BLOCK_NODES), substep)] = vec4(has_planes);
    }
}
