// Draws the colliders within the domain, by sphere tracing their distance fields. In 3D, a collider
// that is not opaque is drawn like glass. All uses share one shader, with one call of the distance
// function, since that takes long to compile.
#include "lib/math.glsl"
#include "rigid/collider.glsl"
#include "view/image.glsl"
#include "view/light.glsl"
#include "view/samples.glsl"

uniform int tracing;
uniform vec2 picked_pixel;
uniform float dx;

const int MOST_STEPS = 96;

// A collider's normal and distance, in camera units.
vec4 surface_at(uint c, vec3 point) {
    float metres = dx / cell_size;
    vec4 found = collider_at(c, vecd(metres * (point - domain_low)));
    return vec4(found.xyz, found.w / metres);
}

vec3 color_of(uint c) {
    return colliders[c].color.rgb * colliders[c].color.rgb;
}

bool is_wanted(uint c) {
    float opacity = colliders[c].color.w;
    bool is_picked = !has_flag(c, IS_WALL | IS_SINK);
    return opacity > 0.0 &&
           (tracing == TRACE_PICK ? is_picked
                                  : DIM == 2 || (opacity == 1.0) == (tracing <= TRACE_OPAQUE));
}

void note_pick(uint c, float depth) {
    pixels[PICK_COLLIDER_DEPTH] = floatBitsToUint(depth);
    pixels[PICK_COLLIDER] = c;
}

#if DIM == 2
// An outline shows a collider even where it is thinner than a pixel.
void draw(int index, vec2 pixel) {
    vec3 point = eye() + camera_distance * ray_through(pixel);
    if (any(lessThan(point.xy, domain_low.xy)) || any(greaterThan(point.xy, domain_high.xy))) {
        return;
    }
    for (uint c = 0u; c < collider_count; c++) {
        float pixels_out =
            is_wanted(c) ? surface_at(c, point).w * focal_length / camera_distance : FAR;
        if (tracing == TRACE_PICK && pixels_out < 2.0) {
            note_pick(c, NEAR);
        } else if (pixels_out < 2.0) {
            float inside = has_flag(c, KEEPS_PARTICLES) ? 0.5 : 1.0;
            vec3 color = mix(to_linear(pixels[index]).rgb, color_of(c),
                             inside * clamp(0.5 - pixels_out, 0.0, 1.0));
            color = mix(color, 0.25 * color_of(c), clamp(1.3 - abs(pixels_out), 0.0, 1.0));
            pixels[index] = from_linear(vec4(color, 1.0));
        }
    }
}
#else
struct Ray {
    vec3 from, along;
    vec2 span;
};

// The depths between which a ray is in both the domain and a collider's bounding sphere.
vec2 span_of(uint c, Ray ray) {
    vec3 to_low = (domain_low - ray.from) / ray.along,
         to_high = (domain_high - ray.from) / ray.along;
    vec2 span = vec2(largest(min(to_low, to_high)), -largest(-max(to_low, to_high)));
    float radius =
        bool(PERIODIC) ? 1e3 : min(colliders[c].center.w * cell_size / dx, 1e3) + cell_size;
    vec3 to_centre = POSE(c).position.xyz * cell_size / dx + domain_low - ray.from;
    float middle = dot(to_centre, ray.along) / dot(ray.along, ray.along);
    float miss = length(to_centre - middle * ray.along);
    float chord = miss < radius ? sqrt(radius * radius - miss * miss) / length(ray.along) : -1.0;
    return vec2(max(max(span.x, middle - chord), NEAR),
                min(min(span.y, middle + chord), ray.span.y));
}

// Returns the normal, with the depth in w, which is FAR if there is no hit.
vec4 trace_ray(uint c, Ray ray) {
    vec2 span = span_of(c, ray);
    float depth = span.x;
    for (int k = 0; k < MOST_STEPS && depth < span.y; k++) {
        vec3 point = ray.from + depth * ray.along;
        vec4 surface = surface_at(c, point);
        if (surface.w < 0.3 * depth / focal_length) {
            vec3 on_face = step(domain_high - 1e-4, point) - step(point, domain_low + 1e-4);
            bool is_cut = k == 0 && on_face != vec3(0.0);
            return vec4(is_cut ? normalize(on_face) : surface.xyz,
                        depth < ray.span.x ? FAR : depth);
        }
        depth += surface.w / (1.2 * length(ray.along));
    }
    return vec4(FAR);
}

// Of a pixel's four samples, only the two on a diagonal are traced, and each is copied to its
// neighbour.
Ray ray_for(vec2 pixel, int k, int n) {
    if (tracing == TRACE_SHADOWS) {
        vec2 across = (2.0 * pixel / float(shadow_size) - 1.0) * SHADOW_REACH;
        return Ray(vec3(across, SUN_DISTANCE) * light_rotation, -to_sun(), vec2(0.0, FAR));
    }
    if (tracing == TRACE_PICK) {
        return Ray(eye(), ray_through(pixel), vec2(0.0, FAR));
    }
    float layer = layer_depth(ivec2(pixel)), opaque = depth_from(depths[n]);
    vec2 span = tracing == TRACE_BEHIND
                    ? vec2(min(layer, opaque), opaque)
                    : vec2(0.0, tracing == TRACE_OPAQUE ? opaque : min(layer, opaque));
    return Ray(eye(), ray_through(floor(pixel) + (float(k) + 0.5) / float(samples_per_side)), span);
}

void draw(int index, vec2 pixel) {
    bool is_clear = tracing == TRACE_BEHIND || tracing == TRACE_IN_FRONT;
    int count = is_clear || tracing == TRACE_OPAQUE ? samples_per_side : 1;
    vec3 behind = is_clear ? to_linear(pixels[index]).rgb : vec3(0.0), sum = vec3(0.0);
    for (int k = 0; k < count; k++) {
        int n = sample_index(ivec2(pixel) * samples_per_side + k);
        Ray ray = ray_for(pixel, k, n);
        vec3 color = behind, to_eye = -normalize(ray.along);
        for (uint c = 0u; c < collider_count && ray.span.x < ray.span.y; c++) {
            vec4 hit = is_wanted(c) ? trace_ray(c, ray) : vec4(FAR);
            if (hit.w == FAR) {
                continue;
            }
            vec4 shaded = lit(color_of(c), hit.xyz, to_eye);
            ray.span.y = is_clear ? ray.span.y : hit.w;
            if (is_clear) {
                color =
                    mix(shaded.rgb, color,
                        pow(1.0 - colliders[c].color.w, 1.0 / max(abs(dot(hit.xyz, to_eye)), 0.3)));
            } else if (tracing == TRACE_OPAQUE) {
                int beside = n + (count - 1) * (1 - 2 * k);
                depths[n] = depths[beside] = floatBitsToUint(hit.w);
                colors[n] = colors[beside] = from_linear(shaded);
            } else if (tracing == TRACE_PICK) {
                note_pick(c, hit.w);
            } else {
                shadows[index] = floatBitsToUint(hit.w);
            }
        }
        sum += color;
    }
    if (is_clear) {
        pixels[index] = from_linear(vec4(sum / float(count), 1.0));
    }
}
#endif

void main() {
    int index = int(thread_index());
    ivec2 size = tracing == TRACE_PICK      ? ivec2(1)
                 : tracing == TRACE_SHADOWS ? ivec2(shadow_size)
                                            : image_size;
    if (index < size.x * size.y) {
        draw(index,
             tracing == TRACE_PICK ? picked_pixel : vec2(index % size.x, index / size.x) + 0.5);
    }
}
