// The colours and sums of the layer of liquid or splats.
#include "view/samples.glsl"

layout(std430) restrict buffer layer_colors {
    uint tints[];
};

// For splats, each pixel's weighted colour and weight. For a liquid, a coarse map of its thickness
// in half cells or, in 2D, of the fraction that it fills.
layout(std430) restrict buffer layer_sums {
    uint sums[];
};
const float SUM_UNITS = 4096.0;

uniform float texel; // in pixels

// The map has a border of two texels.
int texel_index(ivec2 at) {
    return (at.y + 2) * int(float(image_size.x) / texel + 4.9) + at.x + 2;
}
