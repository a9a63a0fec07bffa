/* Gives the particles that a body's surface cuts their own share of a cell, and their way to it. */
#pragma once

#include "world/world.h"

/* The columns of a row of floats. The vector to the nearest surface is in cells. A particle
 * that is not cut has 0 in all. */
enum { CUT_SHARE, CUT_SURFACE, CUT_COLUMNS = CUT_SURFACE + 3 };

void cut_sizes_extend_layout(layout *layout);

/* For the particles that were added last. */
mpmrt_status cut_sizes_write(world *world, const mpmrt_array *sizes);
