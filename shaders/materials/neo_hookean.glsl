// Compressible neo-Hookean solid (Bonet and Wood).
#include "lib/neo_hookean.glsl"

PARAM(youngs_modulus, 1e5, POSITIVE, "Pa", "stiffness in tension")
PARAM(poisson_ratio, 0.3, RANGE(0.0, 0.499), "", "sideways contraction")

mat3 kirchhoff_stress(Params m, inout Point p) {
    return neo_hookean_stress(lame_from(m.youngs_modulus, m.poisson_ratio), p.H);
}

float wave_speed(Params m, Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    return p_wave_speed(neo_hookean_tangent(lame, p.H), m.density);
}

float energy_density(Params m, Point p) {
    return neo_hookean_energy(lame_from(m.youngs_modulus, m.poisson_ratio), p.H);
}
