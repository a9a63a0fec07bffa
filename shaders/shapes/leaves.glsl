// The parts of a shape, with the numbers that shapes/encode.c has laid out from quad `at` on.
// Each gives the unit outward normal in xyz, and the signed distance in w.
#include "lib/dimension.glsl"
#include "lib/math.glsl"

layout(std430) restrict readonly buffer region_numbers {
    uvec4 region_quads[];
};

vec4 region_quad(uint at) {
    return uintBitsToFloat(region_quads[at]);
}

// The direction and length of v, or `otherwise` as the direction if it has none.
vec4 direction_and_length(vec3 v, vec3 otherwise) {
    float squared = dot(v, v);
    return squared > 1e-36 ? vec4(v, squared) * inversesqrt(squared) : vec4(otherwise, 0.0);
}

vec3 any_perpendicular(vec3 axis) {
    return normalize(abs(axis.z) < 0.9 ? vec3(-axis.y, axis.x, 0.0) : vec3(0.0, -axis.z, axis.y));
}

// For a point that is `beyond` three perpendicular faces, whose normals are the columns.
vec4 corner_at(mat3 normals, vec3 beyond) {
    float most = largest(beyond);
    vec3 nearest = most == beyond.x ? normals[0] : most == beyond.y ? normals[1] : normals[2];
    return most > 0.0 ? direction_and_length(normals * max(beyond, 0.0), nearest)
                      : vec4(nearest, most);
}

// Of the two faces that are `side.w` from the middle along `side.xyz`, the nearer.
vec4 slab_at(vec4 side, vec3 offset) {
    float along = dot(offset, side.xyz);
    return vec4(along < 0.0 ? -side.xyz : side.xyz, abs(along) - side.w);
}

const vec4 NO_FACE = vec4(0.0, 0.0, 0.0, -1e30);

vec4 corner_at(vec4 a, vec4 b, vec4 c) {
    return corner_at(mat3(a.xyz, b.xyz, c.xyz), vec3(a.w, b.w, c.w));
}

vec4 box_at(uint at, vecd x) {
    vec3 offset = widen(x) - region_quad(at).xyz;
    return corner_at(slab_at(region_quad(at + 1u), offset), slab_at(region_quad(at + 2u), offset),
                     DIM == 3 ? slab_at(region_quad(at + 3u), offset) : NO_FACE);
}

vec4 ball_at(vec3 offset, float radius, vec3 otherwise) {
    return direction_and_length(offset, otherwise) - vec4(0.0, 0.0, 0.0, radius);
}

vec4 sphere_at(uint at, vecd x) {
    vec4 ball = region_quad(at);
    return ball_at(widen(x) - ball.xyz, ball.w, vec3(0.0, 1.0, 0.0));
}

// By cross products, which leave no rounding error along the axis to pass for a direction.
vec4 tube_at(vec3 offset, vec3 axis, float radius) {
    return ball_at(cross(axis, cross(offset, axis)), radius, any_perpendicular(axis));
}

vec4 cylinder_at(uint at, vecd x) {
    vec4 middle = region_quad(at), axis = region_quad(at + 1u);
    vec3 offset = widen(x) - middle.xyz;
    return corner_at(tube_at(offset, axis.xyz, middle.w), slab_at(axis, offset), NO_FACE);
}

vec4 capsule_at(uint at, vecd x) {
    vec4 middle = region_quad(at), axis = region_quad(at + 1u);
    vec3 offset = widen(x) - middle.xyz;
    offset -= clamp(dot(offset, axis.xyz), -axis.w, axis.w) * axis.xyz;
    return ball_at(offset, middle.w, any_perpendicular(axis.xyz));
}

vec4 torus_at(uint at, vecd x) {
    vec4 middle = region_quad(at), axis = region_quad(at + 1u);
    vec3 offset = widen(x) - middle.xyz;
    vec3 outward = tube_at(offset, DIM == 3 ? axis.xyz : vec3(0.0, 0.0, 1.0), 0.0).xyz;
    return ball_at(offset - middle.w * outward, axis.w, outward);
}

vec4 plane_at(uint at, vecd x) {
    vec4 plane = region_quad(at);
    return vec4(plane.xyz, dot(plane.xyz, widen(x)) + plane.w);
}

vec4 polygon_at(uint at, vecd x, uint extras) {
    uint first = extras + region_quads[at].x, count = region_quads[at].y;
    vec2 from = region_quad(first + count - 1u).xy, away = vec2(1e18), outward = vec2(0.0);
    bool at_corner = false;
    int winding = 0;
    for (uint i = 0u; i < count; i++) {
        vec2 to = region_quad(first + i).xy, edge = to - from, offset = x.xy - from;
        float along = clamp(dot(offset, edge) / max(dot(edge, edge), 1e-36), 0.0, 1.0);
        vec2 rest = offset - along * edge, right = vec2(edge.y, -edge.x);
        if (dot(rest, rest) < dot(away, away) && to != from) {
            away = rest;
            outward = right;
            at_corner = along == 0.0 || along == 1.0;
        }
        int rise = int(to.y > x.y) - int(from.y > x.y);
        winding += float(rise) * dot(right, offset) < 0.0 ? rise : 0;
        from = to;
    }
    // Beside an edge, its own normal stays exact however near the point is.
    vec3 normal = widen(normalize(outward));
    vec4 nearest = direction_and_length(widen(away), normal);
    nearest.xyz = at_corner ? nearest.xyz : dot(outward, away) < 0.0 ? -normal : normal;
    bool is_on_it = nearest.w < 1e-6 * largest(abs(x));
    nearest = winding != 0 ? -nearest : nearest;
    return vec4(is_on_it ? normal : nearest.xyz, nearest.w);
}

vec4 union_of(vec4 a, vec4 b) {
    return a.w <= b.w ? a : b;
}

vec4 intersection_of(vec4 a, vec4 b) {
    return a.w >= b.w ? a : b;
}

vec4 difference_of(vec4 a, vec4 b) {
    return intersection_of(a, -b);
}

vec4 shell_of(vec4 a, uint at) {
    return (a.w < 0.0 ? -a : a) - region_quad(at);
}
