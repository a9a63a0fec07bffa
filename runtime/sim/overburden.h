/* The weight that lies on each particle of the bodies that start at rest. */
#pragma once

#include "sim/world.h"

/* Down the axis that gravity most nearly follows. For each particle of the world's `resting`
 * bodies, gives the mass per area of those above it; for any other, NaN. Free `loads`. */
mpmrt_status overburden_measure(world *world, int axis, mpmrt_array *loads);
