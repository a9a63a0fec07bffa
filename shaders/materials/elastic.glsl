// Fixed corotated solid (Stomakhin et al. 2012), stiffened below a quarter of its volume.
PARAM(youngs_modulus, 1e5, POSITIVE, "Pa", "stiffness in tension")
PARAM(poisson_ratio, 0.3, RANGE(0.0, 0.499), "", "sideways contraction")

// A barrier against crushing. The plain model's stress vanishes with J, so a hard impact would
// flatten a body for good.
float crushing(float change) {
    return change > -1.0 && change < -0.75 ? log(4.0 * (1.0 + change)) : 0.0;
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    float change = volume_change(p.H);
    mat3 shape = squared_stretch_change(p.H) - stretch_change(p.H); // (F - R) F^T
    float barrier = (lame.lambda + 2.0 * lame.mu) * crushing(change);
    return 2.0 * lame.mu * shape + mat3(lame.lambda * change * (1.0 + change) + barrier);
}

float wave_speed(Params m, Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    float J = 1.0 + volume_change(p.H);
    lame.lambda *= max(J * J, 1.0);
    lame.mu *= squared_stretch_bound(p.H);
    return p_wave_speed(lame, m.density);
}

float energy_density(Params m, Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    float change = volume_change(p.H);
    mat3 S = stretch_change(p.H);
    float barrier = (lame.lambda + 2.0 * lame.mu) * crushing(change) * crushing(change);
    return lame.mu * contract(S, S) + 0.5 * (lame.lambda * change * change + barrier);
}
