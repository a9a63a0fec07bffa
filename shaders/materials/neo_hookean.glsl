// Compressible neo-Hookean solid (Bonet and Wood).
PARAM(youngs_modulus, 1e5, POSITIVE, "Pa", "stiffness in tension")
PARAM(poisson_ratio, 0.3, RANGE(0.0, 0.499), "", "sideways contraction")

mat3 kirchhoff_stress(Params m, inout Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    return lame.mu * squared_stretch_change(p.H) + mat3(lame.lambda * log_volume_ratio(p.H));
}

float wave_speed(Params m, Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    lame.lambda *= 1.0 - min(log_volume_ratio(p.H), 0.0);
    lame.mu *= 0.5 * (1.0 + squared_stretch_bound(p.H));
    return p_wave_speed(lame, m.density);
}

float energy_density(Params m, Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    float log_J = log_volume_ratio(p.H);
    float shape = trace(p.H) + 0.5 * contract(p.H, p.H) - log_J;
    return lame.mu * shape + 0.5 * lame.lambda * log_J * log_J;
}
