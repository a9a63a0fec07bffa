/* Makes the particles and the shaders ready for the materials that particles have, or may get. */
#pragma once

#include "constitutive/material.h"

/* Adds the columns that the material's model needs, without those of MPM's solids or of systems. */
void material_add_model_columns(const material *material, layout *layout);

/* Before particles are given a material, the first function adds its columns and the second has
 * shaders compiled for it. Both cover all the materials that it can turn into. */
void material_extend_layout(material *material, layout *layout);
void material_use(material *material);

/* For materials that have changed: measures their moduli, and adds what those in use now need. */
mpmrt_status materials_prepare(world *world, const list *group);

/* Lets the systems recompute all that follows from the materials' values. */
mpmrt_status materials_derive(world *world);

/* Tells the systems that particles of `material` are about to get `temperatures`. If both are NULL,
 * any particle may get any temperature. */
mpmrt_status materials_expect_temperatures(world *world, material *material,
                                           const mpmrt_array *temperatures);
