/* A particle's origin is where it was added, and gives its displacement. No substep needs origins,
 * so they stay on the host, and cost the GPU neither memory nor time in a sort. */
#pragma once

#include "world/world.h"

/* Records the origins of the particles that were added last. */
mpmrt_status origins_record(world *world, const mpmrt_array *positions);

/* As origins_record, for `count` particles whose positions only the GPU knows. */
mpmrt_status origins_record_placed(world *world, size_t count);

/* Makes room for `count` more origins. The caller writes them, and raises the array's count. */
mpmrt_status origins_reserve(world *world, size_t count);

/* Drops the origins of removed particles, so that the rest line up with the rows of the fields. */
mpmrt_status origins_forget_removed(world *world);

/* Returns NULL if no origin has that id. */
const origin *origins_find(const world *world, uint32_t id);

double displacement_along(const world *world, const origin *origin, int axis, double coordinate);
mpmrt_status displacement_fetch(world *world, mpmrt_array *rows);
