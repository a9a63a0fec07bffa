/* Changes of the materials' places: for a checkpoint that has another order, and for a script that
 * asks for a material which has been made without it. */
#pragma once

#include "constitutive/material.h"

/* Gives these the first ids, in this order, and leaves the phases to the caller. */
mpmrt_status materials_put_first(world *world, const list *first);

/* The one that was made under this name without the script, if `made` can take its place. */
material *material_find_unclaimed(const material *made);

/* Gives `heir` the state of `made`, which is freed. So `ice` melts into the script's own `water`,
 * whichever is made first. */
mpmrt_status material_claim(material *heir, material *made);
