/* What each material can become. It follows from the materials' links and from the transitions that
 * the script has declared. */
#pragma once

#include "sim/material.h"

/* Works out each material's `phase`. Refuses a cycle that would flip for ever. */
mpmrt_status phases_derive(world *world);

/* The same after a change, with room for all that the materials in use can now become. */
mpmrt_status phases_update(world *world);

/* Sets `is_reached` for the material and all that it can become, and clears it for the others. */
void phases_reach(const material *from);

/* Whether any in use can become another. */
bool materials_can_change(const world *world);

mpmrt_status transition_declare(world *world, const mpmrt_entry *settings);
