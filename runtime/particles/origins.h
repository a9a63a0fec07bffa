/* Where each particle was added, for its displacement. No substep needs that, so it stays on the
 * host, and costs the GPU neither memory nor time in a sort. */
#pragma once

#include "world/world.h"

/* For the particles that were added last, which have these positions. */
mpmrt_status origins_note(world *world, const mpmrt_array *positions);

/* The same for `count` particles that the GPU has placed. */
mpmrt_status origins_note_placed(world *world, size_t count);

/* Makes room for `count` more, which the caller writes and counts in. */
mpmrt_status origins_reserve(world *world, size_t count);

/* Leaves one for each particle, in the order of its fields' rows. */
mpmrt_status origins_forget_removed(world *world);

double displacement_along(const world *world, const origin *origin, int axis, double coordinate);
mpmrt_status displacement_fetch(world *world, mpmrt_array *rows);
