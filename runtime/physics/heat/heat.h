/* Heat's public calls. heat.c describes the folder. */
#pragma once

#include "world/world.h"

/* Advances heat alone, while the particles and the clock stand still. */
mpmrt_status heat_advance(world *world, double seconds);
