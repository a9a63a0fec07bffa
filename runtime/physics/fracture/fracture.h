/* Materials that crack, as physics/fracture/fracture.glsl describes it. */
#pragma once

#include "constitutive/material.h"

static inline bool is_brittle(const material *material) {
    return is_set(material->state.values.toughness.fracture_energy);
}

static inline bool has_fracture(const world *world) {
    return layout_has(&world->particles.layout, "crack");
}

/* The model's first direction, along which its fibres lie, or NULL. */
const param *grain_of(const model *model);

/* Refuses a material that cannot crack as it is asked to. */
mpmrt_status fracture_check(const material *material);

void fracture_extend_layout(const material *material, layout *layout);

/* Warns, once, of a strength that cells of this size cannot give with its energy. */
void fracture_check_cells(material *material);
