/* Sums and extremes over the particles that filter_choose has chosen, in double precision and in an
 * order that only their ids decide. */
#pragma once

#include "numerics/reduce.h"
#include "world/world.h"

/* Runs a kernel that includes output/fold.glsl. The first of the `width` results counts the chosen
 * particles. Without any, a least value is infinite, and a greatest is minus that. */
mpmrt_status fold_chosen(world *world, kernel *kernel, reduction reduction, int width,
                         double *results);
