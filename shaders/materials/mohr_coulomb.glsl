// Mohr-Coulomb soil, with its edges and apex. Without friction it is Tresca's, for undrained clay.
#include "lib/pyramid.glsl"

PARAM(youngs_modulus, 1e6, POSITIVE, "Pa", "stiffness")
PARAM(poisson_ratio, 0.3, RANGE(0.0, 0.499), "", "sideways contraction")
PARAM(friction_angle, 30, RANGE(0, 80), "degrees", "how strength grows with pressure")
PARAM(dilation_angle, 0, RANGE(0, 80), "degrees", "how it swells as it shears")
PARAM(cohesion, 0, NON_NEGATIVE, "Pa", "shear strength under no pressure")
PARAM(tensile_strength, NONE, NON_NEGATIVE, "Pa", "the most tension; by default, the apex")
AT_MOST(dilation_angle, friction_angle)
STATE(plastic_strain, 0, "", "the equivalent strain that it has flowed by")
STATE(gained_volume, 0, "", "the logarithm of the volume that gaps have added")

mat3 kirchhoff_stress(Params m, inout Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    SoilTrial trial = soil_trial(lame, vec2(m.friction_angle, m.dilation_angle), m.cohesion,
                                 m.tensile_strength, p.H, p.gained_volume);
    vec3 returned = return_to_pyramid(trial.stress, trial.strength, lame);
    return soil_stress(trial, returned, p.H, p.gained_volume, p.plastic_strain);
}

float wave_speed(Params m, Point p) {
    return hencky_wave_speed(lame_from(m.youngs_modulus, m.poisson_ratio), p.H, m.density);
}

float energy_density(Params m, Point p) {
    return hencky_energy(lame_from(m.youngs_modulus, m.poisson_ratio), p.H);
}
