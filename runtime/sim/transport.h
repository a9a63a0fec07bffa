/* Carries one member of Particle between the GPU's order and rows in the order of ids. */
#pragma once

#include "sim/world.h"

/* Fills every row, from `from_solver` if that is not NULL. */
mpmrt_status transport_out(world *world, const char *member, const buffer *from_solver,
                           mpmrt_array *rows);

/* Writes the last rows. If they are not all, no sort may have come since they were added. */
mpmrt_status transport_in(world *world, const char *member, const mpmrt_array *rows);
