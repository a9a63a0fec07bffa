/* Pairs a checkpoint's materials with a world's. Those that the script makes are in the same order
 * in both. The phases that heat brings may come anywhere among them, or be missing. */
#pragma once

#include "io/codec.h"
#include "world/world.h"

/* Lists the world's material for each of the file's, or NULL where it has none. Free the list
 * whatever this returns. */
mpmrt_status materials_pair(codec *codec, const world *world, list *paired);
