/* The other phases of a preset are the presets that link to it, as ice and steam do to water. They
 * are made only once heat could change the material, so a scene without heat pays nothing. */
#pragma once

#include "constitutive/material.h"

/* Brings those of the materials in use, if the scene has heat and its solver can change them. */
mpmrt_status presets_bring_phases(world *world);

/* Brings those of a material that is about to be given these temperatures, if any calls for one.
 * Without a material, it does as presets_bring_phases. */
mpmrt_status material_bring_phases(world *world, material *material,
                                   const mpmrt_array *temperatures);

/* For a material that has passed the temperature of a change which its solver cannot make. */
void material_warn_of_lacking_phase(material *material, bool is_warmer);
