// Modified Cam-clay (Roscoe and Burland 1968), drained, with a constant shear modulus.
#include "lib/hencky.glsl"

PARAM(shear_modulus, 1e6, POSITIVE, "Pa", "stiffness in shear")
PARAM(bulk_modulus, 1e6, POSITIVE, "Pa", "stiffness under no pressure; it gains p (1 + e) / kappa")
PARAM(critical_state_slope, 1, RANGE(0.1, 2.9), "", "M: q / p when it flows at constant volume")
PARAM(preconsolidation_pressure, 2e4, POSITIVE, "Pa", "the greatest pressure that it has borne")
PARAM(compression_index, 0.2, RANGE(0.01, 5), "", "lambda: -de / d ln p in first loading")
PARAM(swelling_index, 0.04, RANGE(0.001, 1), "", "kappa: -de / d ln p in unloading")
PARAM(void_ratio, 1, RANGE(0, 20), "", "e: the volume of pores over that of grains")
AT_MOST(swelling_index, compression_index)
STATE(plastic_strain, 0, "", "the equivalent strain that it has flowed by")
STATE(plastic_volume, 0, "", "the logarithm of its volume ratio when unloaded")

// The elastic strain over which pressure grows e-fold.
float swelling_of(Params m) {
    return m.swelling_index / (1.0 + m.void_ratio);
}

// The plastic strain over which the preconsolidation pressure grows e-fold.
float packing_of(Params m) {
    return max(m.compression_index - m.swelling_index, 1e-4) / (1.0 + m.void_ratio);
}

float pressure_at(Params m, float elastic_volume) {
    return m.bulk_modulus * swelling_of(m) * expm1(min(-elastic_volume / swelling_of(m), 30.0));
}

float volume_at(Params m, float pressure) {
    return -swelling_of(m) * log1p(pressure / (m.bulk_modulus * swelling_of(m)));
}

float consolidation_at(Params m, float plastic_volume) {
    return m.preconsolidation_pressure * exp(min(-plastic_volume / packing_of(m), 30.0));
}

// The plastic strain of volume, by bisection: the ellipse moves with it, so Newton can diverge.
// Flow normal to the ellipse packs by k (2 p - pc), and divides q by 1 + 6 G k / M^2.
float flow_of_volume(Params m, float volume, float plastic_volume, float q) {
    float M = m.critical_state_slope, middle = 0.5 * consolidation_at(m, plastic_volume);
    float near = 0.0, far = volume - volume_at(m, middle);
    for (int i = 0; i < 24; i++) {
        float flow = 0.5 * (near + far);
        float p = pressure_at(m, volume - flow), pc = consolidation_at(m, plastic_volume + flow);
        float normal = M * M * (pc - 2.0 * p);
        float left = q / M * normal / (normal + 6.0 * m.shear_modulus * flow);
        bool is_outside = normal * flow > 0.0 && left * left > p * (pc - p);
        near = is_outside ? flow : near;
        far = is_outside ? far : flow;
    }
    return far;
}

mat3 kirchhoff_stress(Params m, inout Point p) {
    Principal principal = principal_strain(p.H);
    vec3 strain = principal.strain, shear = deviator(strain);
    float volume = trace(strain), M = m.critical_state_slope;
    float trial_q = sqrt(6.0) * m.shear_modulus * length(shear), q = trial_q / exp(volume);
    float pressure = pressure_at(m, volume), pc = consolidation_at(m, p.plastic_volume);
    if (q * q > M * M * pressure * (pc - pressure)) {
        float flow = flow_of_volume(m, volume, p.plastic_volume, q);
        p.plastic_volume += flow;
        volume -= flow;
        pressure = pressure_at(m, volume);
        pc = consolidation_at(m, p.plastic_volume);
        float strength = exp(volume) * M * sqrt(max(pressure * (pc - pressure), 0.0));
        shear *= strength < trial_q ? strength / trial_q : 1.0;
        strain = shear + volume / 3.0;
    }
    p.plastic_strain += yield_to(strain, principal, p.H);
    return along_axes(principal.axes, 2.0 * m.shear_modulus * shear - exp(volume) * pressure);
}

float wave_speed(Params m, Point p) {
    float pressure = max(pressure_at(m, log1p(max(volume_change(p.H), -0.99))), 0.0);
    float bulk = m.bulk_modulus + pressure / swelling_of(m);
    return sqrt((bulk + 4.0 / 3.0 * m.shear_modulus) / m.density);
}

// The work done against the pressure, and in shear.
float energy_density(Params m, Point p) {
    vec3 strain = principal_strain(p.H).strain, shear = deviator(strain);
    float k = swelling_of(m), power = 1.0 - 1.0 / k, volume = trace(strain);
    float squeezing = abs(power) > 1e-6 ? expm1(power * volume) / power : volume;
    return m.bulk_modulus * k * (expm1(volume) - squeezing) + m.shear_modulus * dot(shear, shear);
}
