// The compressible neo-Hookean solid of Bonet and Wood.
#include "lib/strain.glsl"

mat3 neo_hookean_stress(Lame lame, mat3 H) {
    return lame.mu * squared_stretch_change(H) + mat3(lame.lambda * log_volume_ratio(H));
}

// Constants that bound the tangent stiffness at this strain from above.
Lame neo_hookean_tangent(Lame lame, mat3 H) {
    return Lame(lame.lambda * (1.0 - min(log_volume_ratio(H), 0.0)),
                lame.mu * (0.5 * (1.0 + squared_stretch_bound(H))));
}

float neo_hookean_energy(Lame lame, mat3 H) {
    float log_J = log_volume_ratio(H);
    float shape = trace(H) + 0.5 * contract(H, H) - log_J;
    return lame.mu * shape + 0.5 * lame.lambda * log_J * log_J;
}
