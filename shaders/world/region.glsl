// The world's shapes, as runtime/world/region.h describes them.
#include "shapes/leaves.glsl"

// Defines EACH_STRUCTURE(X) and EACH_COLLIDER_STRUCTURE(X), over indices and functions
// vec4 f(uint at, vecd x). COLLIDERS_HAVE_FIELDS tells whether any of the latter searches a tree.
#include "generated/regions.glsl"

#define TRY_STRUCTURE(index, function)                                                             \
    if (key.x == index) {                                                                          \
        return function(key.y, x);                                                                 \
    }

const vec4 NO_SURFACE = vec4(0.0, 1.0, 0.0, 1e30);

// The unit outward normal and the signed distance, for x in metres from the region's origin.
vec4 region_at(uvec2 key, vecd x) {
    EACH_STRUCTURE(TRY_STRUCTURE)
    return NO_SURFACE;
}

vec4 collider_region_at(uvec2 key, vecd x) {
    EACH_COLLIDER_STRUCTURE(TRY_STRUCTURE)
    return NO_SURFACE;
}
