// Wraps a user's distance function, and clips it to a box.
#include "meshes/algebra.glsl"

// Defines vec4 name(vecd x, vecd low, vecd high, float step) for float f(vecd x). It calls f only
// within the box, and divides f by its gradient's length wherever that is above 1.
#define DEFINE_SDF(name, f)                                                                        \
    vec4 name(vecd x, vecd low, vecd high, float step) {                                           \
        vecd inner = clamp(x, low, high), slope = vecd(0.0);                                       \
        for (int i = 0; i < 2 * DIM; i++) {                                                        \
            vecd way = vecd(equal(ivec3(i / 2), ivec3(0, 1, 2))) * float(i % 2 * 2 - 1);           \
            vecd probe = inner + (0.5 * step) * way;                                               \
            slope += way * f(probe);                                                               \
        }                                                                                          \
        return boxed(f(inner), widen(slope) / step, x, low, high);                                 \
    }

vec4 boxed(float value, vec3 slope, vecd x, vecd low, vecd high) {
    vec4 own = direction_and_length(is_finite(dot(slope, slope)) ? slope : vec3(0.0), UP);
    own.w = value / max(own.w, 1.0);
    vec3 offset = widen(x - 0.5 * (low + high)), reach = widen(0.5 * (high - low));
    vec4 box = corner_at(slab_at(vec4(1.0, 0.0, 0.0, reach.x), offset),
                         slab_at(vec4(0.0, 1.0, 0.0, reach.y), offset),
                         DIM == 3 ? slab_at(vec4(0.0, 0.0, 1.0, reach.z), offset) : NO_FACE);
    if (box.w > 0.0 && own.w > 0.0) {
        return direction_and_length(box.w * box.xyz + own.w * own.xyz, box.xyz);
    }
    return is_finite(value) ? intersection_of(own, box) : vec4(UP, value);
}
