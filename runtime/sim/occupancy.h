/* Keeps new particles out of the space that material already fills. */
#pragma once

#include "sim/world.h"

/* `positions` are doubles, the middles of voxels of size `spacing`, all within `region`. */
mpmrt_status drop_occupied(world *world, bounds region, double spacing, mpmrt_array *positions);
