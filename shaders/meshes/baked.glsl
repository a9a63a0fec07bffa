// Reads a distance field that meshes/bake.c has laid out among the numbers of a world's shapes.
#include "meshes/algebra.glsl"
#include "meshes/triangle.glsl"

layout(std430) restrict readonly buffer region_numbers {
    uvec4 region_quads[];
};

vec4 region_quad(uint at) {
    return uintBitsToFloat(region_quads[at]);
}

uint baked_word(uint field, uint index) {
    return region_quads[field + BAKED_HEADER_QUADS + (index >> 2)][index & 3u];
}

Triangle baked_triangle(uint field, uint triangles, uint place) {
    uint at = triangles + QUADS_PER_TRIANGLE * baked_word(field, place);
    return triangle_from(region_quad(at), region_quad(at + 1u), region_quad(at + 2u));
}

// Whether an edge crosses the positive x axis. Its ends are sorted, so that triangles which share
// it agree to the bit.
bool passes_right(vec2 p, vec2 q) {
    vec2 low = p.y > 0.0 ? q : p, high = p.y > 0.0 ? p : q;
    return low.y <= 0.0 && high.y > 0.0 && low.x * high.y > low.y * high.x;
}

// The change in the winding number at a triangle, on the way from `anchor` to x.
int winding_gained(Triangle t, vec3 anchor, vec3 x) {
    int gain = int(dot(anchor - t.a, t.normal) >= 0.0) - int(dot(x - t.a, t.normal) >= 0.0);
    if (gain == 0) {
        return 0;
    }
    vec3 way = normalize(anchor - x), across = any_perpendicular(way);
    mat2x3 view = mat2x3(across, cross(way, across));
    vec2 a = (t.a - x) * view, b = (t.b - x) * view, c = (t.c - x) * view;
    return (passes_right(a, b) != passes_right(b, c)) != passes_right(c, a) ? gain : 0;
}

vec4 baked_leaf_at(uint field, uint list, vec3 middle, float side, vec3 x) {
    uint head = baked_word(field, list), triangles = field + region_quads[field + 1u].w;
    uint anchor = bitfieldExtract(head, LIST_COUNT_BITS, ANCHOR_BITS);
    int winding = bitfieldExtract(int(head), LIST_COUNT_BITS + ANCHOR_BITS, WINDING_BITS);
    if (anchor == FAR_CELL) {
        vec3 way = away_from_triangle(baked_triangle(field, triangles, list + 1u), middle);
        return (winding != 0 ? -1.0 : 1.0) *
               vec4(normalize(way), length(way) - distance(x, middle));
    }
    vec3 start = anchor_in(middle, side, anchor), away = vec3(1e18), normal = vec3(0.0);
    uint count = bitfieldExtract(head, 0, LIST_COUNT_BITS);
    Triangle next = baked_triangle(field, triangles, list + count);
    for (uint i = count; i > 0u; i--) {
        Triangle t = next;
        next = baked_triangle(field, triangles, list + max(i - 1u, 1u)); // a prefetch
        vec3 own = away_from_triangle(t, x);
        if (dot(own, own) < dot(away, away)) {
            away = own;
            normal = t.normal;
        }
        if (anchor != 0u) {
            winding += winding_gained(t, start, x);
        }
    }
    vec4 nearest = direction_and_length(away, UP);
    nearest = winding != 0 ? -nearest : nearest;

    // Right at the surface, the offset is all rounding error, so use the face's normal.
    bool is_behind = anchor == 0u && dot(away, normal) < 0.0;
    bool is_on_it = abs(nearest.w) < 4e-6 && normal != vec3(0.0);
    return vec4(is_on_it ? (is_behind ? -normal : normal) : nearest.xyz, nearest.w);
}

vec4 baked_layer_at(uint field, vec3 x) {
    vec4 top = region_quad(field);
    uvec3 counts = region_quads[field + 1u].xyz;
    vec3 steps = (x - top.xyz) / top.w;
    if (!all(greaterThanEqual(steps, vec3(0.0))) || !all(lessThan(steps, vec3(counts)))) {
        vec3 away = away_from_box(region_quad(field + 2u).xyz, region_quad(field + 3u).xyz, x);
        return direction_and_length(away, UP);
    }
    uvec3 at = uvec3(steps);
    uint word = baked_word(field, (at.x * counts.y + at.y) * counts.z + at.z);
    float side = top.w;
    while (word < OCTREE_LEAF) {
        steps *= 2.0;
        side *= 0.5;
        at = uvec3(steps);
        word = baked_word(field, word + (at.x & 1u) + 2u * (at.y & 1u) +
                                     (DIM == 3 ? 4u * (at.z & 1u) : 0u));
    }
    vec3 middle = widen(vecd(top.xyz + (vec3(at) + 0.5) * side));
    return baked_leaf_at(field, word & ~OCTREE_LEAF, middle, side, x);
}

// The union of the field's layers, in the mesh's own frame.
vec4 baked_field_at(uint field, vec3 x) {
    vec4 nearest = vec4(UP, 1e30);
    for (uint size = 1u; size != 0u; field += size) {
        nearest = union_of(baked_layer_at(field, x), nearest);
        size = region_quads[field + 2u].w;
    }
    return nearest;
}
