// Replaces each point with its distance from a mesh, or -1 if that failed, and its winding number.
#include "meshes/bvh.glsl"
#include "numerics/dispatch.glsl"
#include "numerics/pair.glsl"

layout(local_size_x = 64) in;

layout(std430) restrict buffer mapped {
    vec4 points[];
};
layout(std430) restrict readonly buffer bvh_boundary {
    vec4 boundary_ends[]; // two to an edge
};
VIEW(samplerBuffer, bvh_boundary, vec4)

uniform uint item_count;
uniform bool with_winding;
uniform int boundary_edges; // negative if there are too many to list

// The offset to a corner. One on the ray itself would have no bearing, so it is moved a little.
vec3 seen_from(vec3 x, vec3 corner) {
    vec3 offset = corner - x;
    return vec3(offset.xz == vec2(0.0) ? -1e-12 : offset.x, offset.yz);
}

// The products are exact, so triangles that share an edge agree on the ray's side.
float determinant_xz(vec3 a, vec3 b) {
    return rounded_difference(exact_product(a.z, b.x), exact_product(a.x, b.z));
}

// A ray that meets the edge counts as moved a little along x, and far less along z.
float side_of(float turn, vec3 a, vec3 b) {
    return sign(turn != 0.0 ? turn : b.z != a.z ? b.z - a.z : a.x - b.x);
}

float crossing_of(Triangle t, vec3 x) {
    vec3 a = seen_from(x, t.a), b = seen_from(x, t.b), c = seen_from(x, t.c);
    float ab = determinant_xz(a, b), bc = determinant_xz(b, c), ca = determinant_xz(c, a);
    float side = side_of(ab, a, b);
    bool is_ahead = side * (bc * a.y + ca * b.y + ab * c.y) > 0.0;
    return is_ahead && side == side_of(bc, b, c) && side == side_of(ca, c, a) ? side : 0.0;
}

// The length of `a` less its height, in a form that keeps its digits near the ray.
float sag_of(vec3 a) {
    return a.y > 0.0 ? dot(a.xz, a.xz) / (length(a) + a.y) : length(a) - a.y;
}

// In units of the full sphere. It jumps by 1 exactly where the ray leaves a triangle across this
// edge.
float angle_to_pole(vec3 a, vec3 b) {
    float turn = determinant_xz(a, b);
    float spread = sag_of(a) * sag_of(b) + dot(a.xz, b.xz);
    return -side_of(turn, a, b) * atan(max(abs(turn), 1e-30), spread) / 6.2831853;
}

// The generalised winding number without a sum over the mesh: the signed count of the triangles
// that a ray along y crosses, plus the solid angles between the opposite pole and the boundary
// edges.
float winding_by_ray(vec3 x) {
    float winding = 0.0;
    for (uint i = 0u; i < 2u * uint(boundary_edges); i += 2u) {
        winding +=
            angle_to_pole(seen_from(x, FETCH(bvh_boundary, vec4, boundary_ends, i).xyz),
                          seen_from(x, FETCH(bvh_boundary, vec4, boundary_ends, i + 1u).xyz));
    }
    uint index = 0u, end = bvh_node(0u).after;
    while (index < end) {
        uint next = 0u, last = 0u;
        while (next == last && index < end) {
            BvhNode node = bvh_node(index);
            bool meets = clamp(x.xz, node.low.xz, node.high.xz) == x.xz && x.y <= node.high.y;
            next = node.first;
            last = next + (meets ? node.count : 0u);
            index = meets ? index + 1u : node.after;
        }
        for (; next < last; next++) {
            winding += crossing_of(bvh_triangle(next), x);
        }
    }
    was_cut_short = was_cut_short || index < end;
    return winding;
}

void main() {
    OWN_ITEM(i, item_count)
    vec3 x = points[i].xyz;
    float least = find_nearest(x, PATIENT).least;
    float winding = 0.0;
    if (with_winding) {
        winding = boundary_edges < 0 ? winding_at(x) : winding_by_ray(x);
    }
    points[i] = vec4(was_cut_short ? -1.0 : least, winding, 0.0, 0.0);
}
