// Draws the colliders over the composed picture, where they are in the domain, by stepping each ray
// along their distance fields. In 3D, one that is not opaque is drawn like glass.
#include "lib/math.glsl"
#include "numerics/dispatch.glsl"
#include "sim/collider.glsl"
#include "view/camera.glsl"

layout(local_size_x = 64) in;

layout(std430) restrict buffer image {
    uint pixels[];
};

uniform float dx;

const int MOST_STEPS = 96;
const vec3 TO_LIGHT = vec3(-0.36, 0.72, 0.593);

// In the camera's units.
vec4 surface_at(uint c, vec3 point) {
    float metres = dx / cell_size;
    vec4 found = collider_at(c, vecd(metres * (point + half_size)));
    return vec4(found.xyz, found.w / metres);
}

// An outline shows it even where it is thinner than a pixel.
vec3 with_section(vec3 behind, uint c, vec3 point) {
    float pixels_out = surface_at(c, point).w * focal_length / camera_distance;
    vec3 color = colliders[c].color.rgb * colliders[c].color.rgb;
    float inside = has_flag(c, KEEPS_PARTICLES) ? 0.5 : 1.0;
    vec3 filled = mix(behind, color, inside * clamp(0.5 - pixels_out, 0.0, 1.0));
    return mix(filled, 0.25 * color, clamp(1.3 - abs(pixels_out), 0.0, 1.0));
}

// The depths between which a ray is in the domain, and in the sphere that holds a collider.
vec2 span_of(uint c, vec3 ray) {
    vec3 to_middle = -eye() / ray, across = half_size / abs(ray);
    vec2 span = vec2(largest(to_middle - across), -largest(-to_middle - across));
    float radius =
        bool(PERIODIC) ? 1e3 : min(colliders[c].middle.w * cell_size / dx, 1e3) + cell_size;
    vec3 to_centre = POSE(c).at.xyz * cell_size / dx - half_size - eye();
    float middle = dot(to_centre, ray) / dot(ray, ray);
    float miss = length(to_centre - middle * ray);
    float chord = miss < radius ? sqrt(radius * radius - miss * miss) / length(ray) : -1.0;
    return vec2(max(span.x, middle - chord), min(span.y, middle + chord));
}

// The normal, and in w the depth, which is `limit` or more where there is no hit.
vec4 trace_ray(uint c, vec3 ray, float limit) {
    vec2 span = span_of(c, ray);
    float depth = span.x;
    for (int k = 0; k < MOST_STEPS && depth < min(span.y, limit); k++) {
        vec3 point = eye() + depth * ray;
        vec4 surface = surface_at(c, point);
        if (surface.w < 0.3 * depth / focal_length) {
            vec3 on_face = sign(point) * step(0.9999 * half_size, abs(point));
            bool is_cut = k == 0 && on_face != vec3(0.0);
            return vec4(is_cut ? normalize(on_face) : surface.xyz, depth);
        }
        depth += surface.w / (1.2 * length(ray));
    }
    return vec4(0.0, 0.0, 0.0, limit);
}

vec3 with_hit(vec3 behind, uint c, vec3 ray, vec3 normal) {
    vec3 turned = camera_rotation * normal;
    float light = 0.45 + 0.1 * turned.y + 0.6 * max(dot(turned, TO_LIGHT), 0.0);
    float through =
        pow(1.0 - colliders[c].color.w, 1.0 / max(abs(dot(normal, normalize(ray))), 0.3));
    return mix(light * colliders[c].color.rgb * colliders[c].color.rgb, behind, through);
}

// The opaque ones come first, and hide what is behind them.
vec3 with_solids(vec3 color, vec3 ray, float depth) {
    for (uint n = 0u; n < 2u * collider_count; n++) {
        uint c = n % collider_count;
        bool is_opaque = colliders[c].color.w == 1.0;
        if (is_opaque == (n < collider_count) && colliders[c].color.w > 0.0) {
            vec4 hit = trace_ray(c, ray, depth);
            color = hit.w < depth ? with_hit(color, c, ray, hit.xyz) : color;
            depth = is_opaque ? hit.w : depth;
        }
    }
    return color;
}

void main() {
    int index = int(thread_index());
    if (index >= image_size.x * image_size.y) {
        return;
    }
    ivec2 at = ivec2(index % image_size.x, index / image_size.x);
    vec3 color = to_linear(pixels[index]);
#if DIM == 2
    vec3 point = eye() + camera_distance * ray_through(vec2(at) + 0.5);
    for (uint c = 0u; c < collider_count && all(lessThan(abs(point.xy), half_size.xy)); c++) {
        color = colliders[c].color.w > 0.0 ? with_section(color, c, point) : color;
    }
#else
    // Of four samples, the two on the diagonal.
    vec3 sum = vec3(0.0);
    for (int k = 0; k < samples_per_side; k++) {
        uint depth = min(depths[sample_index(at * samples_per_side + k)], floatBitsToUint(1e6));
        vec3 ray = ray_through(vec2(at) + (float(k) + 0.5) / float(samples_per_side));
        sum += with_solids(color, ray, uintBitsToFloat(depth));
    }
    color = sum / float(samples_per_side);
#endif
    pixels[index] = from_linear(color);
}
