// Eddies without divergence: a sum of shear waves with random phases (Kraichnan 1970).
#include "lib/hash.glsl"

PARAM(strength, REQUIRED, NON_NEGATIVE, "m/s^2", "the root mean square acceleration")
PARAM(size, REQUIRED, POSITIVE, "m", "the typical wavelength")
PARAM(frequency, 1, NON_NEGATIVE, "1/s", "how fast the eddies change")

const int WAVES = 8;
const float GOLDEN_ANGLE = 2.399963, TURN = 6.283185;

vecd acceleration(vecd x, vecd v, float t) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < WAVES; i++) {
        vec2 heading = vec2(cos(GOLDEN_ANGLE * float(i)), sin(GOLDEN_ANGLE * float(i)));
        float rise = DIM == 3 ? 1.0 - float(2 * i + 1) / float(WAVES) : 0.0;
        vec3 along = vec3(sqrt(1.0 - rise * rise) * heading, rise);
        vec3 level = vec3(-heading.y, heading.x, 0.0);
        vec3 across = DIM == 3 && i % 3 != 0 ? cross(along, level) : level;
        float cycles = (0.7 + 0.09 * float(i)) * (dot(along, widen(x)) / size + frequency * t);
        float phase = float(scramble(random_seed + uint(i)) >> 8) / 16777216.0;
        sum += across * sin(TURN * fract(cycles + phase));
    }
    return strength * sqrt(2.0 / float(WAVES)) * vecd(sum);
}
