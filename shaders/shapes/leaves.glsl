// The leaves of a shape, each of which reads the numbers that shapes/encode.c has put at quad `at`.
#include "meshes/baked.glsl"
#include "meshes/outline.glsl"
#include "meshes/relief.glsl"
#include "shapes/sdf.glsl"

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
    return ball_at(widen(x) - ball.xyz, ball.w, UP);
}

// Uses cross products, which leave no rounding error along the axis to pass for a direction.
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
    // Beside an edge, the edge's normal stays exact however near the point is.
    vec3 normal = widen(normalize(outward));
    vec4 nearest = direction_and_length(widen(away), normal);
    nearest.xyz = at_corner ? nearest.xyz : dot(outward, away) < 0.0 ? -normal : normal;
    bool is_on_it = nearest.w < 1e-6 * largest(abs(x));
    nearest = winding != 0 ? -nearest : nearest;
    return vec4(is_on_it ? normal : nearest.xyz, nearest.w);
}

// A leaf with its own frame begins with its origin and scale, and then its three axes.
mat3 axes_at(uint at) {
    return mat3(region_quad(at + 1u).xyz, region_quad(at + 2u).xyz, region_quad(at + 3u).xyz);
}

vec3 into_frame(uint at, vecd x) {
    vec4 origin = region_quad(at);
    return (widen(x) - origin.xyz) * axes_at(at) / origin.w;
}

vec4 out_of_frame(uint at, vec4 own) {
    return vec4(axes_at(at) * own.xyz, region_quad(at).w * own.w);
}

vec4 baked_at(uint at, vecd x) {
    vec4 own = baked_field_at(region_quads[at + 4u].w, into_frame(at, x));
    return out_of_frame(at, own - vec4(0.0, 0.0, 0.0, region_quad(at + 4u).x));
}

vec4 terrain_at(uint at, vecd x) {
    uvec4 field = region_quads[at + 4u];
    return out_of_frame(at, relief_at(field.w, into_frame(at, x), field.y == 0u));
}

vec4 long_polygon_at(uint at, vecd x) {
    return out_of_frame(at, outline_at(region_quads[at + 4u].w, into_frame(at, x).xy));
}

// Evaluates a function that DEFINE_SDF has made.
#define SDF_AT(name, at, x)                                                                        \
    out_of_frame(at, name(vecd(into_frame(at, x)), vecd(region_quad(at + 4u)),                     \
                          vecd(region_quad(at + 5u)), region_quad(at + 4u).w))

vec4 shell_of(vec4 a, uint at) {
    return (a.w < 0.0 ? -a : a) - region_quad(at);
}
