/* What MPM keeps for a solid beside its model's state, so that it neither locks, nor loses force as
 * it dilates, nor comes apart as it stretches. */
#pragma once

#include "constitutive/material.h"

static inline bool is_solid_material(const material *material) {
    return !material->model->keeps_only_volume && !material->model->is_liquid;
}

/* All can, but elastic solids that never break. */
bool can_flow(const material *material);

/* The share of its volumetric strain that it takes from the grid's mean, against locking. */
double averaged_share(const material *material);

/* Whether it is a solid but soil and snow, which come apart and damp waves by their own laws. */
bool is_continuous(const material *material);

/* Whether its particles split when they are stretched. */
bool may_split(const material *material);

void solid_extend_layout(const material *material, layout *layout);

/* Adds the column of solvers/mpm/light_nodes.glsl, unless the body's surface is too small a part of
 * it. */
void solid_body_extend_layout(const material *material, const mpmrt_array *positions,
                              double per_side, layout *layout);
