/* The materials' parameters on the GPU. */
#pragma once

#include <float.h>

#include "constitutive/material_set.h"

/* A limit that is not set is the greatest float. */
static inline float limit_for_gpu(double value) {
    return isnan(value) ? FLT_MAX : (float)value;
}

/* Has the material's row written again before the next kernel runs. */
void material_mark_stale(material *material);

static inline void materials_mark_all_stale(const world *world) {
    material_set_of(world)->table_is_current = false;
}

/* Uploads the stale rows, and offers the table to a kernel. */
mpmrt_status materials_bind(system_state *system, kernel *kernel);

/* Makes a table of this material alone, for a kernel of model_kernel's. */
mpmrt_status material_upload_row(const material *material, buffer *table);

/* For a kernel that ASKS_ONLY_OF_PARTICLES (constitutive/model.glsl), if they are all of one
 * material. */
void materials_set_only_row(const world *world, kernel *kernel);
