// Operations on signed distances. A shape's value at a point has its unit outward normal in xyz,
// and its distance in w.
#include "lib/dimension.glsl"
#include "lib/math.glsl"

const vec3 UP = vec3(0.0, 1.0, 0.0);

// The direction and length of v, or `otherwise` as the direction if it has none.
vec4 direction_and_length(vec3 v, vec3 otherwise) {
    float squared = dot(v, v);
    return squared > 1e-36 ? vec4(v, squared) * inversesqrt(squared) : vec4(otherwise, 0.0);
}

// The value of the slab between two faces that are `side.w` from the middle along `side.xyz`.
vec4 slab_at(vec4 side, vec3 offset) {
    float along = dot(offset, side.xyz);
    return vec4(along < 0.0 ? -side.xyz : side.xyz, abs(along) - side.w);
}

const vec4 NO_FACE = vec4(0.0, 0.0, 0.0, -1e30);

// The intersection of three perpendicular slabs or faces, exact at its edges and corners too.
vec4 corner_at(vec4 a, vec4 b, vec4 c) {
    mat3 normals = mat3(a.xyz, b.xyz, c.xyz);
    vec3 beyond = vec3(a.w, b.w, c.w);
    float most = largest(beyond);
    vec3 nearest = most == beyond.x ? normals[0] : most == beyond.y ? normals[1] : normals[2];
    return most > 0.0 ? direction_and_length(normals * max(beyond, 0.0), nearest)
                      : vec4(nearest, most);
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
