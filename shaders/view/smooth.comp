// Smooths a liquid's depths and colours along one direction, which turns from pass to pass. The
// filter stops at a jump in depth (after Truong and Yuksel 2018).
#include "view/each_pixel.glsl"
#include "view/layer.glsl"

layout(std430) restrict writeonly buffer spare_depths {
    uint new_fronts[];
};
layout(std430) restrict writeonly buffer spare_colors {
    uint new_tints[];
};

uniform int pass;

const int TAPS = 8; // on each side
const vec2 DIRECTIONS[6] =
    vec2[](vec2(1, 0), vec2(0, 1), vec2(0.6, 0.6), vec2(0.6, -0.6), vec2(0.4, 0), vec2(0, 0.4));

void draw_pixel(int index, ivec2 at) {
    new_fronts[index] = fronts[index];
    new_tints[index] = tints[index];
    if (fronts[index] == EMPTY) {
        return;
    }
    vec2 pixel = vec2(at) + 0.5;
    float own = depth_from(fronts[index]), jump = 1.5 * cell_size;
    vec2 step = DIRECTIONS[pass] * max(2.2 * cell_size * focal_length / own, 2.0) / float(TAPS);
    vec2 last = vec2(own);
    vec4 tint = to_linear(tints[index]);
    float sum = 0.0, weights = 1.0, tint_weights = 1.0;
    for (int k = 1; k <= TAPS; k++) {
        ivec2 n = ivec2(pixel_index(ivec2(pixel + float(k) * step)),
                        pixel_index(ivec2(pixel - float(k) * step)));
        vec2 found = vec2(depth_from(fronts[n.x]), depth_from(fronts[n.y]));
        bvec2 is_beyond = greaterThan(found, last + jump);
        if (any(lessThan(found, last - jump))) {
            break; // both sides stop together, so that a slope stays straight
        }
        float weight = exp(-2.5 * float(k * k) / float(TAPS * TAPS));
        last = mix(found, last, is_beyond);
        sum += weight * dot(last - own + 0.6 * cell_size * vec2(is_beyond), vec2(1.0));
        weights += 2.0 * weight;
        if (pass >= 4 && !any(is_beyond)) {
            tint += weight * (to_linear(tints[n.x]) + to_linear(tints[n.y]));
            tint_weights += 2.0 * weight;
        }
    }
    new_fronts[index] = floatBitsToUint(own + sum / weights);
    new_tints[index] = pass >= 4 ? from_linear(tint / tint_weights) : tints[index];
}
