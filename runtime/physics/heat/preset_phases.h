/* A material's preset phases are the presets that link to its own, as ice and steam do to water.
 * They are added only once heat could change the material, so a scene without heat pays nothing. */
#pragma once

#include "physics/heat/thermal.h"

/* Adds the phases of all materials in use, if the scene has heat and its solver is MPM. */
mpmrt_status preset_phases_add(world *world);

/* Adds the phases that a material needs for these temperatures, or those of all if it is NULL. */
mpmrt_status preset_phases_expect(world *world, material *first, const mpmrt_array *temperatures);

/* Warns, once, that a material has passed the temperature of a change that needs MPM. */
void preset_phases_warn(material *material, bool is_warmer);
