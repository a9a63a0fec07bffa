// Kelvin's force on each particle, mu0 (M . grad) H, as the derivative of the field's energy by the
// particle's position. In that form, the pull on a surface needs no term of its own.
layout(local_size_x = 256) in;

#include "physics/magnetism/particle.glsl"

uniform bool committing; // if false, the pass only measures how much the susceptibilities change

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r);
    float susceptibility = susceptibility_at(material, strengths[i]);
    vecd remanence = remanence_of(r, material), place = place_ahead(r);
    vecd field = vecd(0.0), slope = vecd(0.0); // the slope is the energy's, per cell and over mu0
    if (is_magnetic(material)) {
        EACH_IN_STENCIL(k) {
            StencilCell at = stencil_cell(place, k);
            vecd h = vecd(vec3(CELL(FIELD, at.index), CELL(FIELD + 1, at.index),
                               CELL(FIELD + DIM - 1, at.index)));
            field += at.weight * h;
            slope += at.slope * (susceptibility * CELL(ENERGY, at.index) + dot(remanence, h));
        }
    }
    float strength = strongest * length(field), pressure = MU_0 * strongest * strongest;
    if (!committing) {
        float change =
            (susceptibility_at(material, strength) - susceptibility) / (1.0 + abs(susceptibility));
        RAISE_SIZE(totals.change, change)
        strengths[i] = strength;
        return;
    }
    vecd force = size_of(r, material).share * slope;
    add_to_net_force(force);
    ADD_WIDE(totals.gross_force, wide_of(FIELD_SUM_UNITS * length(force)))
    set_field_strength(r, strength);
    set_magnetic_pull(r, pressure * slope / (dx * density_of(r, material)));
    set_couple(r, pressure * cross(widen(remanence), widen(field)));
    RAISE_SIZE(totals.acceleration, length(get_magnetic_pull(r)))
    store_record(i, r, ALL_LANES);
}
