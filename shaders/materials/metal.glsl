// Von Mises metal, with linear isotropic hardening.
#include "lib/hencky.glsl"

PARAM(youngs_modulus, 1e7, POSITIVE, "Pa", "stiffness in tension")
PARAM(poisson_ratio, 0.3, RANGE(0.0, 0.499), "", "sideways contraction")
PARAM(yield_stress, 5e4, NON_NEGATIVE, "Pa", "the tension at which it first yields")
PARAM(hardening_modulus, 0, NON_NEGATIVE, "Pa",
      "the yield stress gained per unit of plastic strain")
STATE(plastic_strain, 0, "", "the equivalent strain that it has flowed by")

mat3 kirchhoff_stress(Params m, inout Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    Principal principal = principal_strain(p.H);
    vec3 strain = principal.strain, shear = deviator(strain);
    float J = exp(trace(strain)); // the strength is Cauchy's
    float equivalent = sqrt(6.0) * lame.mu * length(shear);
    float strength = J * (m.yield_stress + m.hardening_modulus * p.plastic_strain);
    if (equivalent > strength) {
        float flow = (equivalent - strength) / (3.0 * lame.mu + J * m.hardening_modulus);
        strength += J * m.hardening_modulus * flow;
        strain = shear * strength / equivalent + trace(strain) / 3.0;
    }
    p.plastic_strain += yield_to(strain, principal, p.H);
    return along_axes(principal.axes, hencky_stress(lame, strain));
}

float wave_speed(Params m, Point p) {
    return hencky_wave_speed(lame_from(m.youngs_modulus, m.poisson_ratio), p.H, m.density);
}

float energy_density(Params m, Point p) {
    return hencky_energy(lame_from(m.youngs_modulus, m.poisson_ratio), p.H);
}
