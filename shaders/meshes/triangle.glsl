// Distances to triangles, and the format of a baked field's lists.
#include "meshes/shared.h"

struct Triangle {
    vec3 a, b, c, normal; // the normal is of unit length, or zero if there is no area
};

Triangle triangle_from(vec4 a, vec4 b, vec4 c) {
    return Triangle(a.xyz, b.xyz, c.xyz, vec3(a.w, b.w, c.w));
}

vec3 away_from_segment(vec3 offset, vec3 edge) {
    return offset - clamp(dot(offset, edge) / max(dot(edge, edge), 1e-30), 0.0, 1.0) * edge;
}

vec3 shorter_of(vec3 u, vec3 v) {
    return dot(u, u) <= dot(v, v) ? u : v;
}

// The offset from the triangle's nearest point to x.
vec3 away_from_triangle(Triangle t, vec3 x) {
    vec3 ab = t.b - t.a, bc = t.c - t.b, ca = t.a - t.c;
    vec3 xa = x - t.a, xb = x - t.b, xc = x - t.c;
    vec3 within = t.normal * mat3(cross(ab, xa), cross(bc, xb), cross(ca, xc));
    vec3 from_edges = shorter_of(shorter_of(away_from_segment(xa, ab), away_from_segment(xb, bc)),
                                 away_from_segment(xc, ca));
    return min(within.x, min(within.y, within.z)) > 0.0 ? dot(xa, t.normal) * t.normal : from_edges;
}

vec3 away_from_box(vec3 low, vec3 high, vec3 x) {
    return x - clamp(x, low, high);
}

// A leaf's list begins with a word of three parts: the number of triangles; the number of an anchor
// point if a solid's surface may cross the leaf, or else 0; and the winding number there.
const int LIST_COUNT_BITS = 20, ANCHOR_BITS = 4, WINDING_BITS = 7;

// In place of an anchor: the cell is far from the surface, and lists just one triangle.
const uint FAR_CELL = 15u;

// Anchor 1 is the cell's middle, and 2 to 9 lie around it.
vec3 anchor_in(vec3 middle, float side, uint anchor) {
    vec3 corner = vec3((uvec3(anchor) >> uvec3(0, 1, 2)) & 1u) - 0.5;
    return middle + (anchor > 1u ? side : 0.0) * corner * vec3(0.83, 0.59, 0.37);
}
