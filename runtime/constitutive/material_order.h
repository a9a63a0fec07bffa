/* Changes of the materials' ids. The systems' links between materials follow them. */
#pragma once

#include "constitutive/material.h"

/* Gives these materials the first ids, in this order. Call materials_derive afterwards. */
mpmrt_status materials_put_first(world *world, const list *first);

/* Frees `made`, and lets all that referred to it refer to `heir`. Call materials_derive afterwards.
 */
void material_replace(material *made, const material *heir);

/* Undoes a change that failed, by freeing all but the first `count` materials. It leaves the
 * error's message alone. */
void materials_truncate(world *world, size_t count);
