// Lays the splats, or a liquid's refracting surface, over the opaque scene.
#include "lib/bspline.glsl"
#include "view/backdrop.glsl"
#include "view/each_pixel.glsl"
#include "view/layer.glsl"
#include "view/light.glsl"

layout(std430) restrict readonly buffer scene {
    uint scene_pixels[];
};

vec3 scene_at(vec2 pixel) {
    return to_linear(scene_pixels[pixel_index(ivec2(pixel))]).rgb;
}

vec3 with_splats(vec3 behind, int index, vec3 point) {
    vec4 sum = vec4(sums[4 * index], sums[4 * index + 1], sums[4 * index + 2], sums[4 * index + 3]);
    vec3 color =
        sum.rgb / max(sum.a, 1.0) * (0.65 + 0.35 * sunshine(point + cell_size * to_sun(), 0.0));
    return mix(color, behind, exp(-5.0 * sum.a / SUM_UNITS));
}

// Samples the thickness map through a cubic B-spline.
float thickness_at(vec2 pixel) {
    vec2 place = pixel / texel - 0.5;
    float sum = 0.0;
    for (int k = 0; k < 16; k++) {
        ivec2 at = ivec2(floor(place)) + ivec2(k & 3, k >> 2) - 1;
        vec3 weights = bspline_at(vec3(place - vec2(at), 0.0), 4);
        sum += weights.x * weights.y * float(sums[texel_index(at)]);
    }
    return sum / SUM_UNITS;
}

vec3 point_at(ivec2 at) {
    return eye() + layer_depth(at) * ray_through(vec2(at) + 0.5);
}

// The surface's tangent, taken from the side that has no jump in depth.
vec3 slope_along(ivec2 at, ivec2 step) {
    vec3 own = point_at(at), before = own - point_at(at - step), after = point_at(at + step) - own;
    float gap = length(before) / length(after);
    return gap > 2.0 ? after : gap < 0.5 ? before : before + after;
}

// The environment that a surface mirrors: a sky that darkens upwards, with lamps, over dark ground.
vec3 surroundings(vec3 direction) {
    vec3 turned = light_rotation * direction;
    vec3 sky = mix(vec3(1.3), vec3(0.2, 0.35, 0.65), smoothstep(0.0, 0.7, direction.y));
    vec3 far_lamp = normalize(vec3(0.45, 0.35, -0.8)) * camera_rotation;
    return mix(0.1 * TILE, sky, smoothstep(-0.08, 0.04, direction.y)) +
           16.0 * pow(max(turned.z, 1e-3), 70.0) +
           4.0 * pow(max(dot(direction, far_lamp), 1e-3), 30.0);
}

vec3 with_liquid(ivec2 at, vec4 tint, float depth) {
    vec2 pixel = vec2(at) + 0.5;
    vec3 ray = normalize(ray_through(pixel));
    vec3 across = cross(slope_along(at, ivec2(1, 0)), slope_along(at, ivec2(0, 1)));
    vec3 normal = faceforward(normalize(across - 1e-15 * ray), ray, across);
    float half_cells = thickness_at(pixel), thickness = 0.5 * cell_size * half_cells;

    vec3 bend = camera_rotation * (refract(ray, normal, 1.0 / 1.33) - ray);
    vec2 source = pixel + 0.8 * bend.xy * min(thickness, 0.15) * focal_length / depth;
    vec3 behind = scene_at(opaque_depth(ivec2(source)) > depth ? source : pixel);

    // Light that grazes the surface has come a long way through the liquid, which darkens its rims.
    float facing = clamp(-dot(ray, normal), 0.0, 1.0), grazing = pow(1.0 - facing, 3.0);
    float path = 0.04 + 0.1 * (1.0 - exp(-0.25 * half_cells)) + 1.3 * thickness + 0.5 * grazing;
    vec3 passed = behind * pow(max(tint.rgb, 0.004), vec3(path));
    passed *= 0.84 + 0.3 * dot(normal, to_sun());

    vec4 body = lit(tint.rgb, normal, -ray);
    float sun = sunshine(point_at(at) + cell_size * normal, 0.0);
    body.rgb *= 1.0 - body.a * (1.0 - sun);
    float scattered = 1.0 - exp(-(thickness + 0.01) * 25.0 * tint.a / max(1.0 - tint.a, 1e-3));
    vec3 color = mix(passed, body.rgb, scattered);
    color = mix(color, min(surroundings(reflect(ray, normal)), 1.3 + 20.0 * sun),
                (0.04 + 0.6 * grazing) * (1.0 - 0.5 * scattered));

    // An outline by thickness is smoother than the sprites' own.
    return mix(scene_at(pixel), min(color, 1.0), smoothstep(0.03, 0.12, half_cells));
}

// In 2D a liquid is shown in section, and is darker at its rim.
vec3 with_section(vec3 behind, vec2 pixel, vec4 tint) {
    float fill = thickness_at(pixel), edge = 0.35 / texel;
    vec3 color = mix(tint.rgb, vec3(1.0), 0.12 * (1.0 - tint.a));
    color *= 0.6 + 0.4 * smoothstep(0.2, 0.5, fill);
    return mix(behind, color, smoothstep(0.2 - edge, 0.2 + edge, fill));
}

void draw_pixel(int index, ivec2 at) {
    vec2 pixel = vec2(at) + 0.5;
    float depth = layer_depth(at);
    vec3 color = scene_at(pixel);
    if (depth == FAR || (DIM == 3 ? depth > opaque_depth(at) : opaque_depth(at) < FAR)) {
        pixels[index] = scene_pixels[index];
        return;
    }
    if (style == STYLE_SPLATS) {
        color = with_splats(color, index, point_at(at));
    } else if (DIM == 2) {
        color = with_section(color, pixel, to_linear(tints[index]));
    } else {
        color = with_liquid(at, to_linear(tints[index]), depth);
    }
    pixels[index] = from_linear(vec4(with_edges(color, pixel, depth), 1.0));
}
