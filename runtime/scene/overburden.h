/* The weight that lies on each particle of the bodies that start at rest. */
#pragma once

#include "scene/body.h"

/* Down the axis that gravity most nearly follows. For each particle of the world's `resting`
 * bodies, gives the mass per area of those above it; for any other, NaN. Free `loads`. `newest` is
 * the body that is being added, which the world does not list yet. */
mpmrt_status overburden_measure(world *world, const body *newest, int axis, mpmrt_array *loads);
