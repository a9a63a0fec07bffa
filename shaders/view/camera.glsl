// The camera and the picture's pixels. Points are in camera units, from the focus.
#include "lib/dimension.glsl"
#include "view/shared.h"

uniform mat3 camera_rotation, light_rotation;
uniform float camera_distance, focal_length;
uniform vec2 image_centre;
uniform vec3 domain_low, domain_high;
uniform float cell_size;

uniform ivec2 image_size;
uniform int samples_per_side; // of a pixel

uniform int style;

// Depths are positive floats, which order like their bits, so atomicMin can test them.
const uint EMPTY = 0xffffffffu;
const float NEAR = 0.2, FAR = 1e6;

float depth_from(uint bits) {
    return uintBitsToFloat(min(bits, floatBitsToUint(FAR)));
}

int sample_index(ivec2 at) {
    return at.y * image_size.x * samples_per_side + at.x;
}

int pixel_index(ivec2 at) {
    at = clamp(at, ivec2(0), image_size - 1);
    return at.y * image_size.x + at.x;
}

// Returns the pixel, with the depth in z.
vec3 project(vec3 point) {
    vec3 turned = camera_rotation * point;
    float depth = camera_distance - turned.z;
    return vec3(image_centre + focal_length * turned.xy / depth, depth);
}

vec3 eye() {
    return vec3(0.0, 0.0, camera_distance) * camera_rotation;
}

// The direction through a pixel, scaled to one unit of depth.
vec3 ray_through(vec2 pixel) {
    return vec3((pixel - image_centre) / focal_length, -1.0) * camera_rotation;
}

// Light adds up in linear values; a square is close enough to sRGB's curve.
vec4 to_linear(uint color) {
    vec4 encoded = unpackUnorm4x8(color);
    return vec4(encoded.rgb * encoded.rgb, encoded.a);
}

uint from_linear(vec4 color) {
    return packUnorm4x8(vec4(sqrt(color.rgb), color.a));
}
