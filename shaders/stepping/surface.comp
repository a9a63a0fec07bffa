// Finds how the surface energy changes with each particle's G (stepping/tension.glsl).
layout(local_size_x = 128) in;

#include "stepping/tension.glsl"

// Below this share of a surface's G, the energy is quadratic, so that the inside stays calm.
const float NOISE = 0.2;

void main() {
    OWN_POINT(i)
    ivecd own = ivecd(POINT(i));
    float tension = GIVEN(TRAITS, i).y, scale = 2.0 * tension;
    vecd gradient = vecd(0.0);
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), own);
        float weight = tension_weight(tension, GIVEN(TRAITS, j).y);
        gradient += volume_of(point) * weight * kernel_at(offset).y * offset;
        scale = max(scale, abs(weight));
    }

    // A solid is a mirror, which a surface meets at a right angle.
    for (int k = 0; k < face_count(i); k++) {
        vec4 plane = GIVEN(PLANES + k, i);
        float share = 1.0 - smoothstep(0.7, 1.0, plane.w);
        gradient -= share * dot(gradient, vecd(plane)) * vecd(plane);
    }
    float soft = NOISE * scale, squared = dot(gradient, gradient) + soft * soft;
    vecd slope =
        scale > 0.0 ? gradient * inversesqrt(squared) * (1.0 + soft * soft / squared) : vecd(0.0);
    WORK(SURFACE, i) = vec4(widen(slope), tension);
}
