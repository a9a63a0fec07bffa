// The floor, the back walls and the edges of the domain.
#include "lib/math.glsl"
#include "view/camera.glsl"

uniform bool has_floor;

const vec3 SKY = vec3(0.92, 0.935, 0.955), TILE = vec3(0.80, 0.80, 0.79), PAPER = vec3(0.985);
const vec3 EDGE = vec3(0.2, 0.22, 0.26);
const float TILES = 16.0; // in a camera unit

// The lines between tiles, which show how a liquid bends the light.
float joint_cover(vec2 place, vec2 pixel_size) {
    vec2 from_line = abs(fract(place * TILES + 0.5) - 0.5) / TILES;
    vec2 cover =
        clamp(1.0 - from_line / (pixel_size + 0.0008), 0.0, 1.0) * min(0.004 / pixel_size, 1.0);
    return max(cover.x, cover.y);
}

// The depth at which a ray meets the ground, which extends beyond the domain; or FAR.
float ground_depth(vec3 ray) {
    float depth = (domain_low.y - eye().y) / min(ray.y, -1e-9);
    return DIM == 3 && has_floor && depth > 0.0 ? min(depth, FAR) : FAR;
}

// The colour in full sun, with the sun's share of it in alpha.
vec4 backdrop(vec2 pixel) {
    vec3 ray = ray_through(pixel);
    if (DIM == 2) {
        vec2 point = camera_distance * ray.xy;
        bool inside =
            all(greaterThan(point, domain_low.xy)) && all(lessThan(point, domain_high.xy));
        return vec4(inside ? PAPER : SKY, 0.0);
    }
    float depth = ground_depth(ray);
    vec3 point = eye() + depth * ray;
    if (depth < FAR && all(greaterThan(point.xz, domain_low.xz)) &&
        all(lessThan(point.xz, domain_high.xz))) {
        vec3 next = ray_through(pixel + vec2(0.0, 1.0));
        vec2 size = abs(eye().xz + ground_depth(next) * next.xz - point.xz) + depth / focal_length;
        return vec4(TILE * (1.0 - 0.3 * joint_cover(point.xz - domain_low.xz, size)), 0.5);
    }
    vec3 to_low = (domain_low - eye()) / ray, to_high = (domain_high - eye()) / ray;
    vec3 entering = min(to_low, to_high), leaving = max(to_low, to_high);
    float last = -largest(-leaving);
    bool is_on_wall = last > max(largest(entering), 0.0) && last != leaving.y;
    float shade = last == leaving.x ? 0.92 : 0.955;
    return is_on_wall ? vec4(SKY * shade, 0.0) : vec4(SKY, depth < FAR ? 0.4 : 0.0);
}

// Draws the domain's edges that are nearer than `depth` over a colour.
vec3 with_edges(vec3 color, vec2 pixel, float depth) {
    vec3 middle = 0.5 * (domain_low + domain_high), half_size = domain_high - middle;
    float cover = 0.0, width = max(1.0, float(image_size.y) / 900.0);
    for (int edge = 0; edge < 4 * DIM; edge++) {
        vec3 along = vec3(equal(ivec3(edge / 4), ivec3(0, 1, 2)));
        vec3 side = along.zxy * float(2 * (edge & 1) - 1) + along.yzx * float((edge & 2) - 1);
        vec3 a = project(middle + (side - along) * half_size),
             b = project(middle + (side + along) * half_size);
        vec2 line = b.xy - a.xy;
        float t = clamp(dot(pixel - a.xy, line) / max(dot(line, line), 1e-6), 0.0, 1.0);
        if (min(a.z, b.z) > NEAR && 1.0 / mix(1.0 / a.z, 1.0 / b.z, t) < depth) {
            cover = max(cover, 1.0 - length(pixel - a.xy - t * line) / width);
        }
    }
    return mix(color, EDGE, (DIM == 3 ? 0.55 : 0.8) * cover);
}
