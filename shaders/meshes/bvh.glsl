// Traverses the bounding volume hierarchy that meshes/bvh.c builds.
#include "lib/fetch.glsl"
#include "meshes/triangle.glsl"

layout(std430) restrict readonly buffer bvh_nodes {
    uvec4 node_quads[];
};
layout(std430) restrict readonly buffer bvh_triangles {
    vec4 triangle_quads[];
};
VIEW(usamplerBuffer, bvh_nodes, uvec4)
VIEW(samplerBuffer, bvh_triangles, vec4)
#define NODE_QUAD(i) FETCH(bvh_nodes, uvec4, node_quads, i)
#define TRIANGLE_QUAD(i) FETCH(bvh_triangles, vec4, triangle_quads, i)

// Set if a traversal has ended early, since llvmpipe ends any loop after 65,535 steps.
bool was_cut_short = false;

struct BvhNode {
    vec3 low, high;
    uint after;        // the next node that is not under it
    uint first, count; // a leaf's triangles; in an inner node, the right child and 0
};

BvhNode bvh_node(uint index) {
    uvec4 low = NODE_QUAD(4u * index), high = NODE_QUAD(4u * index + 1u);
    return BvhNode(uintBitsToFloat(low.xyz), uintBitsToFloat(high.xyz), low.w,
                   high.w >> BVH_COUNT_BITS, high.w & ((1u << BVH_COUNT_BITS) - 1u));
}

Triangle bvh_triangle(uint index) {
    uint at = QUADS_PER_TRIANGLE * index;
    return triangle_from(TRIANGLE_QUAD(at), TRIANGLE_QUAD(at + 1u), TRIANGLE_QUAD(at + 2u));
}

float distance_to_node(uint index, vec3 x) {
    BvhNode node = bvh_node(index);
    return length(away_from_box(node.low, node.high, x));
}

const float PATIENT = 400.0, HASTY = 60.0;

struct Nearest {
    uint triangle;
    float least; // no triangle is nearer
};

// Where much of the mesh is about equally near, as in the middle of a ball, the search prunes more
// and more loosely once it has taken `patience` steps.
Nearest find_nearest(vec3 x, float patience) {
    const uint NONE = ~0u;
    uint stack[32], depth = 0u, index = 0u, best = 0u;
    float best_distance = 1e30, least = 1e30, steps = 0.0;
    while (index != NONE) {
        // Each thread goes on until it has a leaf, so that threads test their triangles together.
        uint next = 0u, last = 0u;
        while (next == last && index != NONE) {
            BvhNode node = bvh_node(index);
            float gap = length(away_from_box(node.low, node.high, x));
            bool enters = gap * (1.0 + 0.05 * max(++steps / patience - 1.0, 0.0)) < best_distance;
            least = enters ? least : min(least, gap);
            next = node.first;
            last = next + (enters ? node.count : 0u);
            if (enters && node.count == 0u) {
                bool left_first = distance_to_node(index + 1u, x) <= distance_to_node(next, x);
                stack[depth++] = left_first ? next : index + 1u;
                index = left_first ? index + 1u : next;
            } else if (depth > 0u) {
                index = stack[--depth];
            } else {
                index = NONE;
            }
        }
        for (; next < last; next++) {
            float own = length(away_from_triangle(bvh_triangle(next), x));
            best = own < best_distance ? next : best;
            best_distance = min(own, best_distance);
        }
    }
    was_cut_short = was_cut_short || index != NONE;
    return Nearest(best, min(least, best_distance));
}

// Van Oosterom and Strackee (1983). `volume` is their triple product, in a form that keeps its
// digits for a small triangle.
float solid_angle(Triangle t, vec3 x) {
    vec3 a = t.a - x, b = t.b - x, c = t.c - x;
    float la = length(a), lb = length(b), lc = length(c);
    float volume = dot(a, cross(t.b - t.a, t.c - t.a));
    float spread = la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb;
    return volume == 0.0 && spread <= 0.0 ? 0.0 : 2.0 * atan(volume, spread);
}

// The generalised winding number (Jacobson et al. 2013), with distant nodes as dipoles (Barill et
// al. 2018).
float winding_at(vec3 x) {
    const float DISTANT = 2.0, FULL_ANGLE = 12.566371;
    uint index = 0u, end = bvh_node(0u).after;
    float angle = 0.0;
    while (index < end) {
        BvhNode node = bvh_node(index);
        vec4 ball = uintBitsToFloat(NODE_QUAD(4u * index + 2u));
        vec3 toward = ball.xyz - x;
        float gap = length(toward);
        bool is_distant = gap > DISTANT * ball.w;
        if (is_distant) {
            angle += dot(toward / gap, uintBitsToFloat(NODE_QUAD(4u * index + 3u).xyz)) / gap / gap;
        }
        for (uint i = node.first; !is_distant && i < node.first + node.count; i++) {
            angle += solid_angle(bvh_triangle(i), x);
        }
        index = is_distant ? node.after : index + 1u;
    }
    was_cut_short = was_cut_short || index < end;
    return angle / FULL_ANGLE;
}
