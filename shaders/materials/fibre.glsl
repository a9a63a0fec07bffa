// A neo-Hookean solid with one family of elastic fibres, such as wood or muscle.
#include "lib/neo_hookean.glsl"

PARAM(youngs_modulus, 1e5, POSITIVE, "Pa", "stiffness without the fibres")
PARAM(poisson_ratio, 0.3, RANGE(0.0, 0.499), "", "sideways contraction")
PARAM(fibre_modulus, 1e6, NON_NEGATIVE, "Pa", "the stiffness that the fibres add along them")
PARAM(fibre_compression, 1, RANGE(0, 1), "",
      "the share of fibre_modulus in compression; 0 if they buckle")
DIRECTION(direction, "the direction of the fibres at rest; by default, x")

// A unit length of fibre as it is now, and in w its strain.
vec4 fibre_of(Params m, Point p) {
    vec3 rest = normalize(m.direction), change = p.H * rest;
    return vec4(rest + change, dot(change, 2.0 * rest + change) / (1.0 + length(rest + change)));
}

float stiffness_at(Params m, float strain) {
    return m.fibre_modulus * (strain < 0.0 ? m.fibre_compression : 1.0);
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    vec4 fibre = fibre_of(m, p);
    float pull = stiffness_at(m, fibre.w) * fibre.w / max(1.0 + fibre.w, 1e-6);
    return neo_hookean_stress(lame_from(m.youngs_modulus, m.poisson_ratio), p.H) +
           pull * outerProduct(fibre.xyz, fibre.xyz);
}

float wave_speed(Params m, Point p) {
    Lame lame = neo_hookean_tangent(lame_from(m.youngs_modulus, m.poisson_ratio), p.H);
    float stretch = 1.0 + max(fibre_of(m, p).w, 0.0);
    lame.lambda += m.fibre_modulus * stretch * stretch;
    return p_wave_speed(lame, m.density);
}

float energy_density(Params m, Point p) {
    float strain = fibre_of(m, p).w;
    return neo_hookean_energy(lame_from(m.youngs_modulus, m.poisson_ratio), p.H) +
           0.5 * stiffness_at(m, strain) * strain * strain;
}
