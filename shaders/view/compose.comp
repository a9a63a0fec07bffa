// Makes each pixel from its samples, with the domain's floor and edges, and shade in the hollows.
#include "numerics/dispatch.glsl"
#include "view/camera.glsl"

layout(local_size_x = 64) in;

layout(std430) restrict writeonly buffer image {
    uint pixels[];
};

const vec3 SKY = vec3(0.87, 0.89, 0.92), FLOOR = vec3(0.74, 0.75, 0.77), PAPER = vec3(0.97);
const vec3 EDGE = vec3(0.2, 0.22, 0.26);
const float FAR = 1e6;

// Gives the colour, and in w the depth.
vec4 backdrop(vec2 pixel) {
    vec3 from = eye(), ray = ray_through(pixel);
    if (DIM == 2) {
        bool inside = all(lessThan(abs(ray.xy * camera_distance), half_size.xy));
        return vec4(inside ? PAPER : SKY, FAR);
    }
    float depth = (-half_size.y - from.y) / min(ray.y, -1e-9);
    bool hit = depth > 0.0 && all(lessThan(abs(from.xz + depth * ray.xz), half_size.xz));
    return hit ? vec4(FLOOR, depth) : vec4(SKY, FAR);
}

// The share of light that reaches a point: neighbours in the picture that stand in front of it
// take some away. Opposite ones go in pairs, so that a slope does not shade itself.
float openness(vec2 pixel, float depth) {
    const int PAIRS = 10;
    const float REACH = 0.06, GOLDEN_ANGLE = 2.39996;
    float hidden = 0.0;
    for (int k = 0; k < PAIRS; k++) {
        float distance = REACH * (float(k) + 1.0) / float(PAIRS);
        vec2 step = vec2(cos(GOLDEN_ANGLE * float(k)), sin(GOLDEN_ANGLE * float(k))) * distance *
                    focal_length / depth;
        float rise = 0.0;
        for (int side = -1; side <= 1; side += 2) {
            vec2 there = pixel + float(side) * step;
            ivec2 at = clamp(ivec2(there), ivec2(0), image_size - 1) * samples_per_side;
            uint found = min(depths[sample_index(at)], floatBitsToUint(backdrop(there).w));
            float nearer = depth - uintBitsToFloat(found);
            rise += clamp(nearer / distance, -3.0, 3.0) *
                    (1.0 - smoothstep(2.0 * REACH, 5.0 * REACH, nearer));
        }
        hidden += clamp(0.5 * rise, 0.0, 1.0);
    }
    return 1.0 - 0.75 * hidden / float(PAIRS);
}

// How much of the pixel is covered by edges of the domain that are nearer than `depth`.
float edge_cover(vec2 pixel, float depth) {
    float cover = 0.0;
    for (int edge = 0; edge < 4 * DIM; edge++) {
        vec3 along = vec3(equal(ivec3(edge / 4), ivec3(0, 1, 2)));
        vec3 side = along.zxy * float(2 * (edge & 1) - 1) + along.yzx * float((edge & 2) - 1);
        vec3 a = project((side - along) * half_size), b = project((side + along) * half_size);
        vec2 line = b.xy - a.xy;
        float t = clamp(dot(pixel - a.xy, line) / max(dot(line, line), 1e-6), 0.0, 1.0);
        if (1.0 / mix(1.0 / a.z, 1.0 / b.z, t) < depth) {
            cover = max(cover, 1.0 - length(pixel - a.xy - t * line));
        }
    }
    return cover;
}

void main() {
    int index = int(thread_index());
    if (index >= image_size.x * image_size.y) {
        return;
    }
    ivec2 at = ivec2(index % image_size.x, index / image_size.x);
    vec2 pixel = vec2(at) + 0.5;
    vec4 behind = backdrop(pixel);
    vec3 color = vec3(0.0);
    uint nearest = EMPTY;
    for (int k = 0; k < samples_per_side * samples_per_side; k++) {
        int n =
            sample_index(at * samples_per_side + ivec2(k % samples_per_side, k / samples_per_side));
        color += depths[n] == EMPTY ? behind.rgb : to_linear(colors[n]);
        nearest = min(nearest, depths[n]);
    }
    color /= float(samples_per_side * samples_per_side);
    float depth = nearest == EMPTY ? FAR : uintBitsToFloat(nearest);
    if (DIM == 3 && min(depth, behind.w) < FAR) {
        color *= openness(pixel, min(depth, behind.w));
    }
    pixels[index] = from_linear(mix(color, EDGE, 0.8 * edge_cover(pixel, depth)));
}
