// Elasticity in logarithmic strain, and what plastic models share. In the principal axes of that
// strain, a return to the yield surface has its small-strain form at any strain (Simo 1992).
#include "lib/svd.glsl"

const float LEAST_STRETCH = 0.02;

struct Principal {
    mat3 axes;
    vec3 strain;     // the greatest first
    bool is_crushed; // flat or inverted, so that it counts as LEAST_STRETCH
};

Principal principal_strain(mat3 H) {
    Svd s = svd(H);
    vec3 change = max(s.change, LEAST_STRETCH - 1.0);
    return Principal(s.U, vec3(log1p(change.x), log1p(change.y), log1p(change.z)),
                     s.change.z < LEAST_STRETCH - 1.0);
}

// H for a stretch without rotation.
mat3 pure_stretch(mat3 axes, vec3 strain) {
    return along_axes(axes, vec3(expm1(strain.x), expm1(strain.y), expm1(strain.z)));
}

// Changes the strain of H to `kept`, and gives the equivalent plastic strain of that flow.
float yield_to(vec3 kept, Principal trial, inout mat3 H) {
    vec3 flow = trial.strain - kept;
    if (flow == vec3(0.0)) {
        return 0.0;
    }
    mat3 undoing = pure_stretch(trial.axes, trial.is_crushed ? kept : -flow);
    H = trial.is_crushed ? undoing : H + undoing + undoing * H;
    return sqrt(2.0 / 3.0) * length(deviator(flow));
}

// Kirchhoff's principal stresses from the principal strains, and the inverse.
vec3 hencky_stress(Lame lame, vec3 strain) {
    return 2.0 * lame.mu * strain + lame.lambda * trace(strain);
}

vec3 hencky_strain(Lame lame, vec3 stress) {
    return deviator(stress) / (2.0 * lame.mu) + trace(stress) / (9.0 * bulk_modulus_of(lame));
}

float hencky_energy(Lame lame, mat3 H) {
    vec3 strain = principal_strain(H).strain;
    return 0.5 * dot(hencky_stress(lame, strain), strain);
}

// The speed of pressure waves, which compression raises.
float hencky_wave_speed(Lame lame, mat3 H, float density) {
    return p_wave_speed(lame, density * clamp(1.0 + volume_change(H), LEAST_STRETCH, 1.0));
}
