// The world's shapes, as runtime/world/region.h describes them.
#include "shapes/leaves.glsl"

// Defines EACH_STRUCTURE(X) over indices and functions vec4 f(uint at, vecd x).
#include "generated/regions.glsl"

// The unit outward normal and the signed distance, for x in metres from the region's origin.
vec4 region_at(uvec2 key, vecd x) {
#define TRY_STRUCTURE(index, function)                                                             \
    if (key.x == index) {                                                                          \
        return function(key.y, x);                                                                 \
    }
    EACH_STRUCTURE(TRY_STRUCTURE)
    return vec4(0.0, 1.0, 0.0, 1e30);
}
