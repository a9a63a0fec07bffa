// A paste whose shear stress is yield_stress + consistency * rate^flow_index, and elastic below it.
#include "lib/paste.glsl"

PARAM(yield_stress, 0, NON_NEGATIVE, "Pa", "the shear stress at which it begins to flow")
PARAM(consistency, 1, NON_NEGATIVE, "Pa s^n", "the further stress at a shear rate of 1/s")
PARAM(flow_index, 1, RANGE(0.1, 4), "", "n: below 1 it thins with shear, and above 1 it thickens")
PARAM(shear_modulus, AUTO, POSITIVE, "Pa", "stiffness before it flows; by default, nearly rigid")
PARAM(bulk_modulus, AUTO, POSITIVE, "Pa", "stiffness in compression; by default, for about 1%")
PARAM(tensile_strength, NONE, NON_NEGATIVE, "Pa", "the mean tension at which it parts")
STATE(plastic_strain, 0, "", "the equivalent strain that it has flowed by")

// Of the stress beyond yield, a substep's flow relieves a share x and leaves the viscous stress:
// x + a x^n = 1. Being implicit, this sets no limit on the time step (as in Yue et al. 2015). In
// logarithms the left side is convex, so Newton's steps only fall.
float viscous_share(float excess, float consistency, float n, float shear_modulus, float dt) {
    float log_a = log(consistency / excess) + n * log(excess / (shear_modulus * dt));
    float log_x = min(-log_a / n, 0.0);
    for (int i = 0; i < 6; i++) {
        float x = exp(log_x), viscous = exp(log_a + n * log_x);
        log_x -= log(x + viscous) * (x + viscous) / (x + n * viscous);
    }
    return 1.0 / (1.0 + exp(min((1.0 - n) * log_x - log_a, 80.0)));
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    Principal principal = principal_strain(p.H);
    float J = exp(trace(principal.strain)), stiffness = m.shear_modulus / J;
    float shear = sqrt(2.0) * stiffness * length(deviator(principal.strain));
    float excess = shear - m.yield_stress;
    if (excess > 1e-12 * stiffness) {
        float share = m.consistency > 0.0
                          ? viscous_share(excess, m.consistency, m.flow_index, stiffness, p.dt)
                          : 0.0;
        p.plastic_strain += relax_shear((m.yield_stress + share * excess) / shear, principal, p.H);
    }
    return paste_stress(paste_lame(m.bulk_modulus, m.shear_modulus), principal, m.tensile_strength);
}

float wave_speed(Params m, Point p) {
    return hencky_wave_speed(paste_lame(m.bulk_modulus, m.shear_modulus), p.H, m.density);
}

float max_expansion(Params m) {
    return paste_expansion(m.bulk_modulus, m.tensile_strength);
}

float energy_density(Params m, Point p) {
    return hencky_energy(paste_lame(m.bulk_modulus, m.shear_modulus), p.H);
}
