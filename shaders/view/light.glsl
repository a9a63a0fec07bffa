// One sun with a shadow map, and the light of the sky.
#include "view/camera.glsl"

// The shadow map is a square around the focus. It has two layers of depths from the sun: of opaque
// things, and of clear ones.
uniform int shadow_size;
const float SHADOW_REACH = 1.0, SUN_DISTANCE = 8.0;
const float GOLDEN_ANGLE = 2.39996;

layout(std430) restrict buffer shadow_map {
    uint shadows[];
};

vec3 to_sun() {
    return vec3(0.0, 0.0, 1.0) * light_rotation;
}

// Returns the texel of the shadow map, with the depth in z.
vec3 seen_by_sun(vec3 point) {
    vec3 turned = light_rotation * point;
    return vec3((0.5 + 0.5 * turned.xy / SHADOW_REACH) * float(shadow_size),
                SUN_DISTANCE - turned.z);
}

// The fraction of sunlight that reaches a point. `dimming` is the fraction that a clear thing
// takes.
float sunshine(vec3 point, float dimming) {
    const int TAPS = 20;
    if (DIM == 2) {
        return 1.0;
    }
    vec3 seen = seen_by_sun(point);
    float blur = 0.012 + 0.4 * cell_size, sum = 0.0;
    for (int k = 0; k < TAPS; k++) {
        float radius = blur * sqrt((float(k) + 0.5) / float(TAPS)), angle = GOLDEN_ANGLE * float(k);
        ivec2 at = ivec2(floor(seen.xy + radius * vec2(cos(angle), sin(angle)) * 0.5 *
                                             float(shadow_size) / SHADOW_REACH));
        float depth = seen.z - 0.004 - 0.6 * cell_size - 2.0 * radius, light = 1.0;
        if (all(lessThan(uvec2(at), uvec2(shadow_size)))) {
            int n = at.y * shadow_size + at.x;
            light = smoothstep(-blur, 0.0, depth_from(shadows[n]) - depth);
            light *=
                depth_from(shadows[n + shadow_size * shadow_size]) < depth ? 1.0 - dimming : 1.0;
        }
        sum += light;
    }
    return sum / float(TAPS);
}

// The colour in full sun, with the sun's share of it in alpha.
vec4 lit(vec3 color, vec3 normal, vec3 to_eye) {
    float sky = 0.5 + 0.1 * normal.y, sun = 0.62 * max(dot(normal, to_sun()), 0.0);
    float gloss = pow(max(dot(normal, normalize(to_sun() + to_eye)), 1e-3), 40.0);
    return vec4(color * (sky + sun) + 0.12 * gloss, sun / (sky + sun));
}
