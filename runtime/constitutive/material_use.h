/* Makes the particles and the shaders ready for the materials that particles have, or may get. */
#pragma once

#include "constitutive/material.h"

/* Adds the columns of its model alone. */
void material_add_model_columns(const material *material, layout *layout);

/* These two cover all that its particles can become. */
void material_extend_layout(material *material, layout *layout);

void material_use(material *material);

/* Measures a group of materials that have changed, and makes room for those in use. */
mpmrt_status materials_prepare(world *world, const list *group);

/* Lets the systems work out anew all that follows from the materials' values. */
mpmrt_status materials_derive(world *world);

/* Lets the systems prepare for particles of a material that are about to get these temperatures,
 * or, if the last two are NULL, for any. */
mpmrt_status materials_expect_temperatures(world *world, material *material,
                                           const mpmrt_array *temperatures);

/* Writes generated/models.glsl for the materials in use, and the row that the systems extend. */
mpmrt_status materials_write_glsl(system_state *system, program *program);
