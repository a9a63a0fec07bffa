/* Changes of the materials' ids. The systems' links between materials follow them. */
#pragma once

#include "constitutive/material.h"

/* Gives these materials the first ids, in this order. Call materials_derive afterwards. */
mpmrt_status materials_put_first(world *world, const list *first);

/* Frees `made`, and redirects all links to it to `heir`. Call materials_derive afterwards. */
void material_replace(material *made, const material *heir);

/* Undoes a failed change by freeing all but the first `count` materials. The message stays. */
void materials_truncate(world *world, size_t count);
