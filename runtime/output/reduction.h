/* The sum, the least or the greatest of a field, or of a script's function, over the particles. */
#pragma once

#include "world/world.h"

/* `operation` is "sum", "min" or "max". Allocates one row of doubles, or gives none for the least
 * or greatest of no particles. */
mpmrt_status reduction_measure(world *world, const char *operation, const mpmrt_entry *settings,
                               mpmrt_array *row);
