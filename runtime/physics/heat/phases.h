/* Derives each material's `phase`, which says what it becomes and at what temperature, from the
 * materials' links and the script's transitions. */
#pragma once

#include "constitutive/material.h"

/* Derives all materials' phases. Refuses a cycle of changes that would flip for ever. */
mpmrt_status phases_derive(world *world);

/* Derives all phases, and prepares particles and shaders for all that they can now become. */
mpmrt_status phases_update(world *world);

/* Two forms of phases_update whose cost does not grow with the number of unrelated materials. The
 * materials from index `first_new` on are new. The first is for a material that has just been
 * created, and the second for one whose thermal values have changed. */
mpmrt_status phases_update_newest(world *world, size_t first_new);
mpmrt_status phases_update_family(material *changed, size_t first_new);

/* Refuses a change into a far lighter fluid, unless the solver is MPM. */
mpmrt_status phases_check_growth(const material *from);

mpmrt_status transition_declare(world *world, const mpmrt_entry *settings);
