// Snow that packs and hardens, or cracks and softens (Stomakhin et al. 2013).
#include "lib/hencky.glsl"

PARAM(youngs_modulus, 1.4e5, POSITIVE, "Pa", "stiffness before any packing")
PARAM(poisson_ratio, 0.2, RANGE(0.0, 0.499), "", "sideways contraction")
PARAM(critical_compression, 0.025, RANGE(0, 0.5), "", "the shortening at which it packs")
PARAM(critical_stretch, 0.0075, RANGE(0, 0.5), "", "the lengthening at which it cracks")
PARAM(hardening_coefficient, 10, RANGE(0, 20), "", "stiffness grows as exp(this * volume lost)")
STATE(plastic_strain, 0, "", "the equivalent strain that it has flowed by")
STATE(plastic_volume, 0, "", "the logarithm of its volume ratio when unloaded")

Lame hardened(Params m, Point p) {
    float hardening = exp(-m.hardening_coefficient * expm1(min(p.plastic_volume, 20.0)));
    return lame_from(m.youngs_modulus * hardening, m.poisson_ratio);
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    Principal principal = principal_strain(p.H);
    vec3 strain =
        clamp(principal.strain, log1p(-m.critical_compression), log1p(m.critical_stretch));
    p.plastic_strain += yield_to(strain, principal, p.H);
    p.plastic_volume += trace(principal.strain - strain);

    Lame lame = hardened(m, p);
    vec3 change = vec3(expm1(strain.x), expm1(strain.y), expm1(strain.z));
    float growth = expm1(trace(strain));
    vec3 stress = 2.0 * lame.mu * change * (1.0 + change) + lame.lambda * growth * (1.0 + growth);
    return along_axes(principal.axes, stress);
}

float wave_speed(Params m, Point p) {
    return (1.0 + m.critical_stretch) * p_wave_speed(hardened(m, p), m.density);
}

float energy_density(Params m, Point p) {
    Lame lame = hardened(m, p);
    vec3 change = svd(p.H).change;
    float growth = volume_change(p.H);
    return lame.mu * dot(change, change) + 0.5 * lame.lambda * growth * growth;
}
