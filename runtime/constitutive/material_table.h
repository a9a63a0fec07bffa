/* The table of the materials' parameters on the GPU, which has a row for each material. */
#pragma once

#include <float.h>

#include "constitutive/material_set.h"

/* A limit that is not set becomes the greatest float, which nothing exceeds. */
static inline float limit_for_gpu(double value) {
    return isnan(value) ? FLT_MAX : (float)value;
}

/* Schedules the material's row for upload before the next kernel runs. */
void material_mark_stale(material *material);

static inline void materials_mark_all_stale(const world *world) {
    material_set_of(world)->table_is_current = false;
}

/* Uploads the stale rows, and offers the table to a kernel. */
mpmrt_status materials_bind(system_state *system, kernel *kernel);

/* Makes a table with this material's row alone, for a kernel that model_kernel has compiled. */
mpmrt_status material_upload_row(const material *material, buffer *table);

/* If only one material is in use, gives its parameters as uniforms to a kernel that defines
 * ASKS_ONLY_OF_PARTICLES: see constitutive/model.glsl. */
void materials_set_only_row(const world *world, kernel *kernel);
