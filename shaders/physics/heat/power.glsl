// How the particles share a heater's power.
#include "constitutive/material.glsl"
#include "physics/heat/heaters.glsl"
#include "physics/heat/shade.glsl"

// In cells, as far as the spline reaches: a heater with no material so near is in empty space.
const float POWER_REACH = 1.5;

// In cells, as it was added. Unlike its size, no step of heat changes that.
float spacing_of(Record r) {
#ifdef LANES_given_share
    return get_given_share(r) > 0.0 ? pow(get_given_share(r), 1.0 / float(DIM)) : 0.5;
#else
    return 0.5;
#endif
}

// In counts of mass: the part of the particle that is in the heater, and its claim for being near.
// The second serves a heater that has no part of any particle.
vec2 claims_on(uint h, Record r, float mass) {
    vecd cells = cells_in_domain(place_of(r));
    vec4 surface = region_at(heaters[h].region, dx * cells);
    float gap = surface.w / dx;
    if (gap >= POWER_REACH || !faces(cells, vecd(surface), gap)) {
        return vec2(0.0);
    }
    float inside = clamp(0.5 - 1.02 * gap / spacing_of(r), 0.0, 1.0); // 0 if they only touch
    float nearness = 1.0 - max(gap, 0.0) / POWER_REACH;
    return ceil(65536.0 * mass * vec2(inside, pow(nearness, 4.0)));
}

// In W.
float power_for(Record r, float mass) {
    float power = 0.0;
    EACH_HEATER(h) {
        if (heaters[h].power != 0.0) {
            vec2 claims = claims_on(h, r, mass);
            vec2 sums = vec2(double_of(heaters[h].inside), double_of(heaters[h].near));
            power +=
                heaters[h].power * (sums.x > 0.0 ? claims.x / sums.x : claims.y / max(sums.y, 1.0));
        }
    }
    return power;
}
