// The camera, as in view/camera.h, and the samples that it fills. Points are measured from the
// domain's middle, in shares of its longest side.
#include "lib/dimension.glsl"

uniform mat3 camera_rotation;
uniform float camera_distance, focal_length;
uniform vec2 image_centre;
uniform vec3 half_size; // of the domain
uniform float cell_size;

uniform ivec2 image_size;
uniform int samples_per_side; // of a pixel

// Depths are floats above 0, which order like their bits.
const uint EMPTY = 0xffffffffu;
layout(std430) restrict buffer sample_depths {
    uint depths[];
};
layout(std430) restrict buffer sample_colors {
    uint colors[];
};

int sample_index(ivec2 at) {
    return at.y * image_size.x * samples_per_side + at.x;
}

// Gives the pixel, and in z the depth.
vec3 project(vec3 point) {
    vec3 turned = camera_rotation * point;
    float depth = camera_distance - turned.z;
    return vec3(image_centre + focal_length * turned.xy / depth, depth);
}

vec3 eye() {
    return vec3(0.0, 0.0, camera_distance) * camera_rotation;
}

// The direction through a pixel, as long as one unit of depth.
vec3 ray_through(vec2 pixel) {
    return vec3((pixel - image_centre) / focal_length, -1.0) * camera_rotation;
}

// Light adds up in linear values; a square is close enough to sRGB's curve.
vec3 to_linear(uint color) {
    vec3 encoded = unpackUnorm4x8(color).rgb;
    return encoded * encoded;
}

uint from_linear(vec3 color) {
    return packUnorm4x8(vec4(sqrt(color), 1.0));
}
