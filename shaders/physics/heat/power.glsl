// Particles share a heater's power by their weights, which physics/heat/extrema.comp has summed.
#include "constitutive/material.glsl"
#include "physics/heat/heaters.glsl"
#include "physics/heat/shade.glsl"

const float POWER_REACH = 1.5; // in cells, the spline's radius: no power goes further

// In cells, when the particle was added. Its present size would change the weights during a batch.
float spacing_of(Record r) {
    return get_given_share(r) > 0.0 ? pow(get_given_share(r), 1.0 / float(DIM)) : 0.5;
}

// A particle's two weights, in counts of mass: for its part that is inside the heater, and for
// being nearby. The second serves only a heater that contains no part of any particle.
vec2 power_weights(uint h, Record r, float mass) {
    vecd cells = cells_in_domain(place_of(r));
    vec4 surface = region_at(heaters[h].region, dx * cells);
    float gap = surface.w / dx;
    if (gap >= POWER_REACH || !is_exposed(cells, vecd(surface), gap)) {
        return vec2(0.0);
    }
    float inside = clamp(0.5 - 1.02 * gap / spacing_of(r), 0.0, 1.0); // 0 if they only touch
    float nearness = 1.0 - max(gap, 0.0) / POWER_REACH;
    return ceil(65536.0 * mass * vec2(inside, pow(nearness, 4.0)));
}

// What the particle gets from all heaters, in W.
float power_for(Record r, float mass) {
    float power = 0.0;
    EACH_HEATER(h) {
        if (heaters[h].power != 0.0) {
            vec2 weights = power_weights(h, r, mass);
            vec2 sums = vec2(float_of(heaters[h].inside), float_of(heaters[h].nearby));
            float share = sums.x > 0.0 ? weights.x / sums.x : weights.y / max(sums.y, 1.0);
            power += heaters[h].power * share;
        }
    }
    return power;
}
