// Draws each sprite as a disc. A run with n = 0 finds the nearest depth at each sample, and one
// with n = 1 colours the samples, so no run depends on the particles' order.
//
//   SHADOW      into the shadow map
//   SPHERES n   the opaque sprites, by sample
//   LAYER n     a liquid or splats, by pixel; n = 1 also sums a liquid's thickness
//   SPLATS      blends the splats that are near the front
#include "numerics/dispatch.glsl"
#include "view/layer.glsl"
#include "view/light.glsl"
#include "view/sprite.glsl"

layout(local_size_x = 64) in;

uniform uint threads_per_sprite;
uniform int bar_count;
uniform vec3 ramp[RAMP_STOPS], fast_color;
uniform vec4 ranges;

vec4 color_of(uint i) {
    if (bar_count == 0 || load_sprite(i).id == 0u) {
        return to_linear(load_sprite(i).color);
    }
    vec2 share = clamp((values[i] - ranges.xz) / (ranges.yw - ranges.xz), 0.0, 1.0);
    float place = float(RAMP_STOPS - 1) * share.x;
    int stop = min(int(place), RAMP_STOPS - 2);
    vec3 color = mix(ramp[stop], ramp[stop + 1], place - float(stop));
    color = bar_count == 2 ? mix(color, fast_color, share.y) : color;
    return vec4(color * color, 1.0);
}

bool is_in_layer(Sprite sprite) {
    return style == STYLE_SPLATS || (style == STYLE_LIQUID && sprite.is_liquid != 0u);
}

void add_thickness(Sprite sprite, vec3 seen) {
    vec2 place = seen.xy / texel - 0.5;
    ivec2 first = ivec2(floor(place));
    if (any(lessThan(first, ivec2(-2))) ||
        any(greaterThan(place, vec2(image_size) / texel + 0.9)) ||
        seen.z > opaque_depth(ivec2(seen.xy)) + sprite.spacing) {
        return;
    }
    float across = sprite.spacing * focal_length / (seen.z * texel);
    float amount =
        SUM_UNITS * across * across * (DIM == 3 ? 2.0 * sprite.spacing / cell_size : 1.0);
    for (int k = 0; k < 4; k++) {
        ivec2 at = first + ivec2(k & 1, k >> 1);
        vec2 weights = 1.0 - abs(place - vec2(at));
        atomicAdd(sums[texel_index(at)], uint(amount * weights.x * weights.y + 0.5));
    }
}

void draw(Sprite sprite, vec4 color, ivec2 at, vec3 normal, float depth) {
    uint bits = floatBitsToUint(depth);
#if defined(SHADOW)
    int map = style == STYLE_LIQUID && sprite.is_liquid != 0u && color.a < 0.5 ? shadow_size : 0;
    int n = (at.y + map) * shadow_size + at.x;
    if (bits < shadows[n]) {
        atomicMin(shadows[n], bits);
    }
#elif defined(SPHERES)
    int n = sample_index(at);
    if (SPHERES == 0 && bits < depths[n]) {
        atomicMin(depths[n], bits);
    } else if (SPHERES == 1 && bits == depths[n]) {
        // Normals at the rim are bent inward, or small spheres would make a dark speckle.
        vec3 leaning = normalize(normal + vec3(0.0, 0.3, 0.5)) * camera_rotation;
        atomicMax(colors[n], from_linear(lit(color.rgb, leaning, normalize(eye()))));
    }
#elif defined(LAYER)
    // A splat's faint fringe hides nothing, so it counts as far away.
    bits = style == STYLE_SPLATS && normal.z < 0.8 ? floatBitsToUint(depth + 2.0) : bits;
    int n = pixel_index(at);
    if (LAYER == 0 && bits < fronts[n]) {
        atomicMin(fronts[n], bits);
    } else if (LAYER == 1 && bits == fronts[n]) {
        atomicMax(tints[n], from_linear(color));
    }
#else
    int n = pixel_index(at);
    float behind = (depth - depth_from(fronts[n])) / (2.5 * sprite.spacing);
    if (behind < 1.0 && depth < opaque_depth(at)) {
        float weight = pow(normal.z, DIM == 2 ? 3.0 : 6.0) * min(1.0 - behind, 1.0);
        uvec4 amounts = uvec4(SUM_UNITS * weight * vec4(color.rgb, 1.0) + 0.5);
        for (int k = 0; k < 4; k++) {
            atomicAdd(sums[4 * n + k], amounts[k]);
        }
    }
#endif
}

void main() {
    OWN_INDEX(i, thread_index() / threads_per_sprite, sprite_count)
    int first_row = int(thread_index() % threads_per_sprite);
    Sprite sprite = load_sprite(i);
    vec4 color = color_of(i);
#if defined(SHADOW)
    vec3 seen = seen_by_sun(sprite.centre);
    float size = SPHERE_RADIUS * sprite.spacing, scale = 1.0;
    float radius = size * 0.5 * float(shadow_size) / SHADOW_REACH;
    ivec2 limit = ivec2(shadow_size);
#else
    vec3 seen = project(sprite.centre);
#if defined(SPHERES)
    float size = SPHERE_RADIUS * sprite.spacing, scale = float(samples_per_side);
    bool is_drawn = !is_in_layer(sprite);
#else
    float size = (style == STYLE_SPLATS || DIM == 2 ? 1.5 : 0.95) * sprite.spacing, scale = 1.0;
    bool is_drawn = is_in_layer(sprite);
#endif
    if (!is_drawn || seen.z < NEAR) {
        return;
    }
    float radius = size * focal_length / seen.z * scale;
    ivec2 limit = image_size * int(scale);
#endif
#if defined(LAYER)
    if (LAYER == 1 && first_row == 0) {
        add_thickness(sprite, seen);
    }
#elif defined(SPLATS)
    color.rgb *=
        1.0 - 0.3 * fract(0.618034 * float(sprite.id % 4093u)); // a grain, which shows motion
#endif
    vec2 centre = seen.xy * scale - 0.5;
    radius = max(radius, 0.75);
    ivec2 low = ivec2(clamp(ceil(centre - radius), vec2(0.0), vec2(limit)));
    ivec2 high = ivec2(clamp(floor(centre + radius), vec2(-1.0), vec2(limit - 1)));
    for (int y = low.y + first_row; y <= high.y; y += int(threads_per_sprite)) {
        for (int x = low.x; x <= high.x; x++) {
            vec2 across = (vec2(x, y) - centre) / radius;
            if (dot(across, across) < 1.0) {
                vec3 normal = vec3(across, sqrt(1.0 - dot(across, across)));
                draw(sprite, color, ivec2(x, y), normal, seen.z - size * normal.z);
            }
        }
    }
}
