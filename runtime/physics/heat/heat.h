/* Moves heat, and all that follows from it, for whichever solver moves the particles. Heat is slow,
 * so it has its turn once in many substeps. */
#pragma once

#include "world/world.h"

/* Takes seconds of heat, with the particles and the clock held still. */
mpmrt_status heat_advance(world *world, double seconds);
