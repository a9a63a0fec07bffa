// Makes each pixel from its samples and the backdrop, with shadows and ambient occlusion.
#include "view/backdrop.glsl"
#include "view/each_pixel.glsl"
#include "view/light.glsl"
#include "view/samples.glsl"

// Screen-space ambient occlusion: the fraction of light that neighbours in front of a point leave
// it. Opposite neighbours go in pairs, so that a slope does not shade itself.
float openness(vec2 pixel, float depth) {
    const int PAIRS = 14;
    const float REACH = 0.06;
    float hidden = 0.0;
    for (int k = 0; k < PAIRS; k++) {
        float distance = REACH * pow((float(k) + 1.0) / float(PAIRS), 1.5);
        vec2 step = vec2(cos(GOLDEN_ANGLE * float(k)), sin(GOLDEN_ANGLE * float(k))) * distance *
                    focal_length / depth;
        float rise = 0.0;
        for (int side = -1; side <= 1; side += 2) {
            vec2 there = pixel + float(side) * step;
            float nearer =
                depth - min(opaque_depth(ivec2(there)), ground_depth(ray_through(there)));
            rise += clamp(nearer / (distance + 0.5 * cell_size), -3.0, 3.0) *
                    (1.0 - smoothstep(1.5 * REACH, 4.0 * REACH, nearer));
        }
        hidden += clamp(0.5 * rise, 0.0, 1.0);
    }
    return 1.0 - 0.7 * hidden / float(PAIRS);
}

void draw_pixel(int index, ivec2 at) {
    vec2 pixel = vec2(at) + 0.5;
    vec4 behind = backdrop(pixel), color = vec4(0.0);
    uint nearest = EMPTY;
    for (int k = 0; k < samples_per_side * samples_per_side; k++) {
        int n =
            sample_index(at * samples_per_side + ivec2(k % samples_per_side, k / samples_per_side));
        color += depths[n] == EMPTY ? behind : to_linear(colors[n]);
        nearest = min(nearest, depths[n]);
    }
    color /= float(samples_per_side * samples_per_side);
    vec3 ray = ray_through(pixel);
    float depth = nearest != EMPTY ? depth_from(nearest) : behind.a > 0.0 ? ground_depth(ray) : FAR;
    if (DIM == 3 && depth < FAR && length(eye() + depth * ray) < 1.5 * SHADOW_REACH) {
        color.rgb *= 1.0 - color.a * (1.0 - sunshine(eye() + depth * ray, 0.4));
        color.rgb *= nearest != EMPTY || behind.a > 0.45 ? openness(pixel, depth) : 1.0;
    }
    pixels[index] = from_linear(vec4(with_edges(color.rgb, pixel, depth_from(nearest)), 1.0));
}
