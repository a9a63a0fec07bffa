/* What is saved of the parts that a script makes and removes, and that have serial numbers: forces,
 * emitters, kernels, heaters, air, magnets and nets. */
#pragma once

#include "world/world.h"

/* Those of the kinds from `first` on. */
mpmrt_status families_save(codec *codec, world *world, part_kind first);

/* As in save/saved_parts.h. */
mpmrt_status families_match(codec *codec, world *world, errors *reason);
mpmrt_status families_load(codec *codec, world *world, bool *is_same_scene);

/* Checks or loads those that the entries have, and leaves the others as they are. */
mpmrt_status families_recall(codec *codec, world *world);
