// Concrete, which crushes in shear and compacts under pressure. Tension is left to damage.
#include "lib/pyramid.glsl"

PARAM(youngs_modulus, 3e10, POSITIVE, "Pa", "stiffness")
PARAM(poisson_ratio, 0.2, RANGE(0.0, 0.499), "", "sideways contraction")
PARAM(compressive_strength, 3e7, POSITIVE, "Pa", "the most that it bears with free sides")
PARAM(friction_angle, 37.43, RANGE(0, 80), "degrees", "how strength grows with confinement")
PARAM(dilation_angle, 10, RANGE(0, 80), "degrees", "how it swells as it crushes")
PARAM(crushing_energy, 5e4, POSITIVE, "J/m^2", "the energy that a crushed band takes")
PARAM(compaction_modulus, 7.8e9, NON_NEGATIVE, "Pa", "the pressure gained per volume of pores lost")
PARAM(most_compaction, 0.1, RANGE(0, 1), "", "the loss of volume at which its pores have closed")
AT_MOST(dilation_angle, friction_angle)
STATE(plastic_strain, 0, "", "the equivalent strain that it has flowed by")
STATE(compaction, 0, "", "the logarithmic volume that it has lost as its pores close")

// The width of a crushed band in cells, which matches that of a crack in the grid.
const float BAND_WIDTH = 2.3;

// Pores close from a third of the compressive strength on (Holmquist, Johnson and Cook 1993).
vec3 return_to_cap(vec3 strain, Params m, Lame lame, inout float compaction) {
    float bulk = bulk_modulus_of(lame), J = exp(trace(strain)); // the cap is Cauchy's
    float cap = m.compressive_strength / 3.0 + m.compaction_modulus * compaction;
    float excess = -bulk * trace(strain) - J * cap;
    float closed =
        max(min(excess / (bulk + J * m.compaction_modulus), m.most_compaction - compaction), 0.0);
    compaction += closed;
    return strain + closed / 3.0;
}

// The compressive strength falls linearly as a band shortens, so that crushing takes its energy on
// any grid (Bazant and Oh 1983). After that, only friction is left.
float strength_left(Params m, float plastic_strain) {
    float dilation = sin(radians(m.dilation_angle));
    float shortening = BAND_WIDTH * dx * plastic_strain * (1.0 - dilation) / (1.0 - dilation / 3.0);
    float lost = shortening * m.compressive_strength / (2.0 * m.crushing_energy);
    return m.compressive_strength * max(1.0 - lost, 0.0);
}

// Tension does not lower the compressive strength, so a return that would end in tension stops as
// soon as the least stress is within that strength.
vec3 return_by_crushing(vec3 trial, Strength s, Lame lame) {
    float least = -2.0 * s.cohesion / (1.0 - s.friction);
    if (trial.z >= least) {
        return trial;
    }
    vec3 stress = return_to_pyramid(trial, s, lame);
    return stress.z > least ? mix(trial, stress, (least - trial.z) / (stress.z - trial.z)) : stress;
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    Lame lame = lame_from(m.youngs_modulus, m.poisson_ratio);
    Principal principal = principal_strain(p.H);
    vec3 strain = return_to_cap(principal.strain, m, lame, p.compaction);
    float cohesion =
        0.5 * strength_left(m, p.plastic_strain) * tan(radians(45.0 - 0.5 * m.friction_angle));
    Strength s =
        strength_of(vec2(m.friction_angle, m.dilation_angle), cohesion, 1e30, lame, strain);
    vec3 trial = hencky_stress(lame, strain), stress = return_by_crushing(trial, s, lame);
    p.plastic_strain +=
        yield_to(stress == trial ? strain : hencky_strain(lame, stress), principal, p.H);
    return along_axes(principal.axes, stress);
}

float wave_speed(Params m, Point p) {
    return hencky_wave_speed(lame_from(m.youngs_modulus, m.poisson_ratio), p.H, m.density);
}

float energy_density(Params m, Point p) {
    return hencky_energy(lame_from(m.youngs_modulus, m.poisson_ratio), p.H);
}
