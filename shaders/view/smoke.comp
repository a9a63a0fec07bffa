// Lays the air's smoke and flames over the picture, up to what is opaque.
#include "generated/smoke.glsl"
#include "view/each_pixel.glsl"
#include "view/glow.glsl"
#include "view/samples.glsl"

uniform float metres; // in a camera unit

const vec3 THIN_SMOKE = vec3(0.42, 0.42, 0.45), THICK_SMOKE = vec3(0.05);

// The colour and opacity of a segment of a ray through the air. Smoke darkens where it is thick.
vec4 air_at(vec3 point, float segment) {
    vec2 found = smoke_at(metres * vecd(point - domain_low));
    vec4 glow = glow_at(found.y);
    float dimming = found.x * metres; // per camera unit
    float depth = mix(dimming, 40.0, glow.a) * segment;
    vec3 smoke = mix(THIN_SMOKE, THICK_SMOKE, 1.0 - exp(-0.03 * dimming));
    return vec4(mix(smoke, glow.rgb, sqrt(glow.a)), 1.0 - exp(-depth));
}

// Composites front to back, with premultiplied alpha.
vec4 along_ray(ivec2 at) {
    vec3 ray = ray_through(vec2(at) + 0.5), start = eye();
#if DIM == 2
    vec3 point = start + camera_distance * ray;
    bool is_seen = point.xy == clamp(point.xy, domain_low.xy, domain_high.xy);
    vec4 layer = is_seen ? air_at(point, 0.1) : vec4(0.0);
    return vec4(layer.rgb, 1.0) * layer.a * (opaque_depth(at) < FAR ? 0.3 : 1.0);
#else
    vec3 per_depth = 1.0 / mix(ray, vec3(1e-9), equal(ray, vec3(0.0)));
    vec3 low = (domain_low - start) * per_depth, high = (domain_high - start) * per_depth;
    vec3 ins = min(low, high), outs = max(low, high);
    float first = max(max(ins.x, ins.y), max(ins.z, NEAR));
    float last = min(min(outs.x, outs.y), min(outs.z, opaque_depth(at)));
    float count = min(ceil((last - first) * metres / SMOKE_CELL), 512.0);
    vec4 sum = vec4(0.0);
    for (float k = 0.5; k < count && sum.a < 0.995; k++) {
        vec4 layer = air_at(start + mix(first, last, k / count) * ray, (last - first) / count);
        sum += (1.0 - sum.a) * layer.a * vec4(layer.rgb, 1.0);
    }
    return sum;
#endif
}

void draw_pixel(int index, ivec2 at) {
    vec4 over = along_ray(at);
    if (over.a > 0.0) {
        vec3 behind = to_linear(pixels[index]).rgb;
        pixels[index] = from_linear(vec4(over.rgb + (1.0 - over.a) * behind, 1.0));
    }
}
