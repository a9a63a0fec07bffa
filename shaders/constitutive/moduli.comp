// Measures a model's elastic moduli at rest, and whether it yields. The shear is applied under a
// slight pressure, without which a soil would have no stiffness.
#include "constitutive/model.glsl"

layout(local_size_x = 1) in;

layout(std430) restrict buffer outcome {
    MeasuredModuli found;
};

const float SQUEEZE = 2e-5, TWIST = 1e-6; // within the elastic range of any real solid

// At rest, squeezed, and twisted too; then crushed and stretched, far beyond any elastic range.
const mat3 STRAINS[5] = mat3[](mat3(0.0), mat3(-SQUEEZE),
                               mat3(-SQUEEZE, TWIST, 0.0, TWIST, -SQUEEZE, 0.0, 0.0, 0.0, -SQUEEZE),
                               mat3(-0.7, 0.0, 0.0, 0.0, -0.2, 0.0, 0.0, 0.0, 0.0),
                               mat3(3.0, 0.0, 0.0, 0.0, -0.5, 0.0, 0.0, 0.0, 0.0));

uniform int probes = 5; // a uniform, so that the model is compiled once

void main() {
    mat3 stress[5];
    float at_rest = 0.0;
    found.yields = false;
    for (int k = 0; k < probes; k++) {
        Point p = blank_point();
        p.H = STRAINS[k];
        p.dt = k < 3 ? 1e-12 : 1.0;
#define PROBE(tag)                                                                                 \
    default_state_##tag(p);                                                                        \
    p.H =                                                                                          \
        ONLY_VOLUME_##tag ? mat3(vec3(0.0), vec3(0.0), vec3(0.0, 0.0, volume_change(p.H))) : p.H;  \
    Params_##tag m = params_##tag(0u, p);                                                          \
    at_rest = k == 0 ? m.density * pow(wave_speed_##tag(m, p), 2.0) : at_rest;                     \
    stress[k] = kirchhoff_stress_##tag(m, p);
        EACH_MODEL(PROBE)
        found.yields = found.yields || p.H != STRAINS[k];
    }
    found.longitudinal = at_rest;
    found.bulk = trace(stress[0] - stress[1]) / (9.0 * SQUEEZE * found.longitudinal);
    found.shear = (stress[2][0][1] - stress[1][0][1]) / (2.0 * TWIST * found.longitudinal);
}
