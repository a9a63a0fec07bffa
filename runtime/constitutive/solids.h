/* Decides which of MPM's corrections a solid needs: against volumetric locking, against the loss of
 * force as it dilates, and against numerical fracture as it stretches. */
#pragma once

#include "constitutive/material.h"

static inline bool is_solid_material(const material *material) {
    return !material->model->keeps_only_volume && !material->model->is_liquid;
}

/* True for every material but an elastic solid that never breaks. */
bool can_flow(const material *material);

/* The share of a particle's volumetric strain that comes from the grid's mean, against locking. */
double averaged_share(const material *material);

/* True for solids other than soil and snow, which come apart and damp waves by their own laws. */
bool is_continuous(const material *material);

/* Whether the material's particles split when they are stretched. */
bool may_split(const material *material);

void solid_extend_layout(const material *material, layout *layout);

/* Adds the column for the correction at light nodes, unless the body is too bulky to need it. */
void solid_body_extend_layout(const material *material, const mpmrt_array *positions,
                              double per_side, layout *layout);
