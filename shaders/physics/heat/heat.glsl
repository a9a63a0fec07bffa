// A particle's heat, and its changes of material. The heat is an enthalpy in J/kg: the material's
// base, plus capacity times temperature, plus an excess. The excess, a Binary64, has the latent
// heat of a change under way and the temperature's rounding error, so no increment is lost.
#include "constitutive/material.glsl"
#include "numerics/binary64.glsl"

#define KEEPS_HEAT

float capacity_of(Record r, uint material) {
    return own_or(get_vary0_heat_capacity(r), materials[material].heat.capacity);
}

Pair heat_at(Record r, uint material, float temperature) {
    return plus(exact_product(capacity_of(r, material), temperature),
                materials[material].heat.base_enthalpy);
}

Pair heat_of(Record r, uint material) {
    return plus(heat_at(r, material, temperature_of(r)), pair_of64(get_excess_heat(r)));
}

// By how much `heat` exceeds what the material has at a temperature.
float heat_beyond(Pair heat, Record r, uint material, float temperature) {
    return rounded_difference(heat, heat_at(r, material, temperature));
}

#if HAS_excess_heat
const int MOST_CHANGES = 8; // in a row. The host refuses cycles, so this only bounds the work.

// Changes a particle's material. It keeps its mass and motion, and begins unstrained.
void become(inout Record r, inout uint material, uint other) {
    if (get_given_mass(r) == 0.0) {
        set_given_mass(r, size_of(r, material).mass * cell_volume);
    }
#ifdef HAS_state_burnt
    float burnt = get_state_burnt(r); // kept, or a fuel could burn again by melting
#endif
    material = other;
    set_material(r, other);
    set_strain(r, mat3(0.0));
    reset_state(r, other);
#define CLEAR_VARIED(name) set_##name(r, 0u);
    EACH_VARIED(CLEAR_VARIED)
#ifdef HAS_state_burnt
    set_state_burnt(r, burnt);
#endif
    set_swelling(r, 0.0);
    set_pull(r, vecd(0.0));
}

// Thermal expansion: the size at rest grows, so the elastic part of the strain shrinks.
void expand(inout Record r, uint material, float warming) {
    float strain = materials[material].heat.expansion * warming;
    mat3 H = strain_of(r);
    if (SWELLS && strain != 0.0) {
        set_swelling(r, get_swelling(r) + 3.0 * strain);
        set_strain(r, dilated(H, -3.0 * strain, material));
    }
}

// Gives a particle a temperature and the phase that goes with it, whatever heat that takes.
void impose_temperature(inout Record r, inout uint material, float temperature) {
    for (int i = 0; CHANGES_MATERIAL && i < MOST_CHANGES; i++) {
        if (temperature > materials[material].heat.warmer_above) {
            become(r, material, materials[material].heat.warmer);
        } else if (temperature < materials[material].heat.colder_below) {
            become(r, material, materials[material].heat.colder);
        } else {
            break;
        }
    }
    set_temperature(r, temperature);
    set_excess_heat(r, uvec2(0u));
}

// The next phase if `heat` covers all of the latent heat, or else the particle's own material.
uint phase_with(Record r, uint material, Pair heat) {
    float above = materials[material].heat.warmer_above;
    float below = materials[material].heat.colder_below;
    uint warmer = materials[material].heat.warmer, colder = materials[material].heat.colder;
    Record plain = empty_record(); // a particle's own capacity does not survive a change
    if (warmer != material && heat_beyond(heat, r, material, above) > 0.0 &&
        heat_beyond(heat, plain, warmer, above) > 0.0) {
        return warmer;
    }
    bool falls = below > 0.0 && heat_beyond(heat, r, material, below) < 0.0 &&
                 heat_beyond(heat, plain, colder, below) < 0.0;
    return falls ? colder : material;
}

// The temperature stays at that of a change until the particle has changed material.
void set_heat(inout Record r, uint material, Pair heat) {
    float warming = heat_beyond(heat, r, material, temperature_of(r)) / capacity_of(r, material);
    set_temperature(r, clamp(temperature_of(r) + warming,
                             max(materials[material].heat.colder_below, COLDEST),
                             materials[material].heat.warmer_above));
    set_excess_heat(r, binary64_of(minus(heat, heat_at(r, material, get_temperature(r)))));
}
#else
#define expand(r, material, warming)
#define impose_temperature(r, material, temperature) set_temperature(r, temperature)
#endif
