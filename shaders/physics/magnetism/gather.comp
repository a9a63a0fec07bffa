// Kelvin's force on each particle, mu0 (M . grad) H, as the derivative of the field's energy by its
// place. So the pull on a surface, and on its neighbours, needs no term of its own.
layout(local_size_x = 256) in;

#include "physics/magnetism/particle.glsl"

const float MU_0 = 1.25663706e-6;

uniform bool committing; // else it only notes how far a susceptibility is from having settled

struct Felt {
    vecd field;
    vecd force; // per volume and per cell, over mu0
};

Felt feel(vecd place, float susceptibility, vecd remanence) {
    Felt felt = Felt(vecd(0.0), vecd(0.0));
    EACH_REACHED(k) {
        Reached at = reach(place, k);
        vecd field = vecd(vec3(CELL(FIELD, at.index), CELL(FIELD + 1, at.index),
                               CELL(FIELD + DIM - 1, at.index)));
        felt.field += at.weight * field;
        felt.force += at.slope * (susceptibility * CELL(ENERGY, at.index) + dot(remanence, field));
    }
    return felt;
}

void main() {
    uint i = thread_index();
    if (i >= particle_count) {
        return;
    }
    Record r = load_record(i);
    uint material = material_of(r);
    float susceptibility = susceptibility_at(material, strengths[i]);
    vecd remanence = remanence_of(r, material);
    Felt felt = Felt(vecd(0.0), vecd(0.0));
    if (is_magnetic(material)) {
        felt = feel(place_ahead(r), susceptibility, remanence);
    }
    float strength = strongest * length(felt.field), pressure = MU_0 * strongest * strongest;
    if (!committing) {
        float change =
            (susceptibility_at(material, strength) - susceptibility) / (1.0 + abs(susceptibility));
        RAISE_SIZE(greatest[CHANGE], change)
        strengths[i] = strength;
        return;
    }
    vecd force = size_of(r, material).share * felt.force;
    add_to_net_force(force);
    ADD_WIDE(gross_force, wide_of(SUM_UNITS * length(force)))
    set_field_strength(r, strength);
    set_magnetic_pull(r, pressure * felt.force / (dx * density_of(r, material)));
#ifdef LANES_couple
    set_couple(r, pressure * cross(widen(remanence), widen(felt.field)));
#endif
    RAISE_SIZE(greatest[ACCELERATION], length(get_magnetic_pull(r)))
    store_record(i, r, ALL_LANES);
}
