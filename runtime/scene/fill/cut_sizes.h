/* Gives each particle that a body's surface cuts its own share of a cell, and its offset to that
 * surface. */
#pragma once

#include "world/world.h"

/* The columns of a row of floats: the share, and the offset to the nearest surface in cells. All
 * are 0 for a particle that is not cut. */
enum { CUT_SHARE, CUT_SURFACE, CUT_COLUMNS = CUT_SURFACE + 3 };

void cut_sizes_extend_layout(layout *layout);

/* Writes the sizes of the particles that were added last. */
mpmrt_status cut_sizes_write(world *world, const mpmrt_array *sizes);
