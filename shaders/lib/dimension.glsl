// Types and conversions that let one source serve 2D and 3D.

#ifndef DIM
#define DIM 3
#endif

#if DIM == 3
#define vecd vec3
#define ivecd ivec3
#define uvecd uvec3
#define matd mat3
#else
#define vecd vec2
#define ivecd ivec2
#define uvecd uvec2
#define matd mat2
#endif

// Extends to three dimensions, with zeros for z. Constructors such as vecd(v) go the other way.
vec3 widen(vec3 v) {
    return v;
}

vec3 widen(vec2 v) {
    return vec3(v, 0.0);
}

ivec3 widen(ivec3 v) {
    return v;
}

ivec3 widen(ivec2 v) {
    return ivec3(v, 0);
}

mat3 widen(mat3 m) {
    return m;
}

mat3 widen(mat2 m) {
    return mat3(widen(m[0]), widen(m[1]), vec3(0.0));
}

// The index of a point in a box of `size`, with the last axis running fastest, and its inverse.
uint flatten(ivecd point, ivecd size) {
    uint index = uint(point.x) * uint(size.y) + uint(point.y);
#if DIM == 3
    index = index * uint(size.z) + uint(point.z);
#endif
    return index;
}

ivecd unflatten(uint index, ivecd size) {
    ivecd point;
#if DIM == 3
    point.z = int(index % uint(size.z));
    index /= uint(size.z);
#endif
    point.xy = ivec2(index / uint(size.y), index % uint(size.y));
    return point;
}
