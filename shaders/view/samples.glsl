// The opaque scene's depths and colours, by sample, and the depths of the layer of liquid or
// splats, by pixel.
#include "view/camera.glsl"

layout(std430) restrict buffer sample_depths {
    uint depths[];
};
layout(std430) restrict buffer sample_colors {
    uint colors[]; // with the sun's share in alpha
};
layout(std430) restrict buffer layer_depths {
    uint fronts[];
};

float opaque_depth(ivec2 pixel) {
    return depth_from(
        depths[sample_index(clamp(pixel, ivec2(0), image_size - 1) * samples_per_side)]);
}

float layer_depth(ivec2 pixel) {
    return style == STYLE_SPHERES ? FAR : depth_from(fronts[pixel_index(pixel)]);
}
