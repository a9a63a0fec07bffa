// Spreads each particle's susceptibility and remanence over the cells.
layout(local_size_x = 256) in;

#include "physics/magnetism/particle.glsl"

void add(int plane, uint cell, float amount) {
    ADD_WIDE(SUM(plane, cell), wide_of(FIELD_SUM_UNITS * amount))
}

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r);
    if (!is_magnetic(material)) {
        return;
    }
    float share = size_of(r, material).share;
    float susceptibility = share * susceptibility_at(material, strengths[i]);
    vecd remanence = share * remanence_of(r, material), place = place_ahead(r);
    EACH_IN_STENCIL(k) {
        StencilCell at = stencil_cell(place, k);
        SUM(IS_REACHED, at.index) = uvec2(0u, 1u);
        add(SUSCEPTIBILITY, at.index, at.weight * susceptibility);
        for (int axis = 0; axis < DIM; axis++) {
            add(REMANENCE + axis, at.index, at.weight * remanence[axis]);
        }
    }
}
