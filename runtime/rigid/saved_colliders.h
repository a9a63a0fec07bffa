/* The part of save/saved_parts.h that is for colliders, sinks and moved walls. */
#pragma once

#include "world/world.h"

void colliders_save(codec *codec, const world *world);
mpmrt_status colliders_match(codec *codec, const world *world, errors *reason);
mpmrt_status colliders_load_saved(codec *codec, world *world, bool *is_same_scene);
