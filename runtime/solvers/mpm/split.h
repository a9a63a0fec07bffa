/* Splits the particles of solids that have stretched too far, as constitutive/edges.glsl judges
 * them. */
#pragma once

#include "numerics/scan.h"
#include "world/world.h"

/* Halves each across its longest edge, once. */
mpmrt_status split_particles(world *world, scanner *scanner);
