/* What a checkpoint keeps of materials, colliders and the other parts. A script makes
 * them, and the file has what has become of each. */
#pragma once

#include "world/world.h"

mpmrt_status parts_save(codec *codec, world *world);

/* Refuses a world that lacks a part, or has another in its place. */
mpmrt_status parts_match(codec *codec, world *world, errors *reason);

/* Removes the parts that had been removed, and makes the materials that the run had made. Parts
 * that were made since stay, and then `is_same_scene` is cleared. */
mpmrt_status parts_load(codec *codec, world *world, bool *is_same_scene);
