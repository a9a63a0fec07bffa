// Finds the dot at a pixel: the first run finds the nearest depth, and the second names its dot.
#include "numerics/dispatch.glsl"
#include "view/dot.glsl"

layout(local_size_x = 64) in;

layout(std430) restrict buffer image {
    uint nearest, id;
};

uniform vec2 picked_pixel;
uniform bool naming;

const float LEAST_REACH = 3.0; // in pixels, so that a small one can be hit

void main() {
    if (thread_index() >= dot_count) {
        return;
    }
    Dot d = dots[thread_index()];
    vec3 seen = project(d.centre);
    float radius = max(d.spacing * focal_length / seen.z, LEAST_REACH);
    float across = distance(picked_pixel, seen.xy) / radius;
    if (across < 1.0 && seen.z > NEAR) {
        uint depth = floatBitsToUint(seen.z - d.spacing * sqrt(1.0 - across * across));
        if (!naming) {
            atomicMin(nearest, depth);
        } else if (depth == nearest) {
            atomicMin(id, d.id);
        }
    }
}
