/* Splits the particles of solids that have stretched too far. */
#pragma once

#include "numerics/scan.h"
#include "world/world.h"

/* Halves each such particle once, across its longest edge. */
mpmrt_status split_particles(world *world, scanner *scanner);
