/* What each material can become. It follows from the materials' links and from the transitions that
 * the script has declared. */
#pragma once

#include "constitutive/material.h"

/* Works out each material's `phase`. Refuses a cycle that would flip for ever. */
mpmrt_status phases_derive(world *world);

/* The same after a change, with room for all that the materials in use can now become. */
mpmrt_status phases_update(world *world);

/* These do the same for a change of few materials, in a time that the others do not lengthen: for
 * a new one and its companions, from index `first_new` on; and for one whose heat has changed, and
 * the companions that it has made. */
mpmrt_status phases_update_newest(world *world, size_t first_new);
mpmrt_status phases_update_family(material *changed, size_t first_new);

/* Refuses a change into a far lighter fluid, unless the solver is MPM. */
mpmrt_status phases_check_growth(const material *from);

/* Whether any of these that is in use can become another. */
bool materials_can_change(const list *group);

mpmrt_status transition_declare(world *world, const mpmrt_entry *settings);
