/* The materials' parameters on the GPU. */
#pragma once

#include "constitutive/material.h"

/* For a change of one row; clearing the world's `table_is_current` is for all. */
void material_mark_stale(material *material);

mpmrt_status materials_upload(world *world);

/* Makes a table of this material alone. */
mpmrt_status material_upload_row(const material *material, buffer *table);

/* For a kernel that ASKS_ONLY_OF_PARTICLES (constitutive/model.glsl), if they are all of one
 * material. */
void materials_set_only_row(const world *world, kernel *kernel);
