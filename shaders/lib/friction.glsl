// Coulomb's cone. `limit` is the coefficient of friction times the push along the normal.
#include "lib/dimension.glsl"

// The share of a tangential impulse of size `demand` that friction supplies: 1 if the contact
// sticks.
float friction_share(float limit, float demand) {
    return min(limit / max(demand, 1e-30), 1.0);
}

// Shortens a tangential impulse to the limit.
vecd clamp_length(vecd v, float limit) {
    return length(v) > limit ? limit * normalize(v) : v;
}
