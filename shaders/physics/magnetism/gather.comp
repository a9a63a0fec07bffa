// Kelvin's force on each particle, mu0 (M . grad) H, as the derivative of the field's energy by the
// particle's position. In that form, the pull on a surface needs no term of its own.
layout(local_size_x = 256) in;

#include "physics/magnetism/forces.glsl"
#include "physics/magnetism/particle.glsl"

// Returns the force, in the sums' terms.
vecd gather(uint i) {
    Record r = load_record(i);
    uint material = material_of(r);
    vecd remanence = remanence_of(r, material), place = place_ahead(r);
    // The slopes are the energy's, per cell and over mu0. The first is for a susceptibility of 1.
    vecd field = vecd(0.0), soft_slope = vecd(0.0), hard_slope = vecd(0.0);
    if (is_magnetic(material)) {
        EACH_IN_STENCIL(k) {
            StencilCell at = stencil_cell(place, k);
            vecd h = vecd(vec3(CELL(FIELD, at.index), CELL(FIELD + 1, at.index),
                               CELL(FIELD + DIM - 1, at.index)));
            field += at.weight * h;
            soft_slope += at.slope * CELL(ENERGY, at.index);
            hard_slope += at.slope * dot(remanence, h);
        }
    }
    float strength = strongest * length(field), pressure = MU_0 * strongest * strongest;
    float assumed = susceptibility_at(material, strengths[i]);
    float susceptibility = susceptibility_at(material, strength);
    RAISE_SIZE(totals.change, (susceptibility - assumed) / (1.0 + abs(assumed)))
    strengths[i] = strength;
    if (!committing) {
        return vecd(0.0);
    }
    vecd slope = susceptibility * soft_slope + hard_slope;
    set_field_strength(r, strength);
    set_magnetic_pull(r, pressure * slope / (dx * density_of(r, material)));
    set_couple(r, pressure * cross(widen(remanence), widen(field)));
    RAISE_SIZE(totals.acceleration, length(get_magnetic_pull(r)))
    store_record(i, r, ALL_LANES);
    return size_of(r, material).share * slope;
}

void main() {
    vecd force = vecd(0.0);
    if (thread_index() < particle_count) {
        force = gather(thread_index());
    }
    add_to_net_force(force);
    ADD_TO_SUM(totals.gross_force, length(force))
}
