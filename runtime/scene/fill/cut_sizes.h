/* Gives each particle that a body's surface cuts its own share of a cell, and its offset to that
 * surface. */
#pragma once

#include "scene/fill/shared.h"
#include "world/world.h"

void cut_sizes_extend_layout(layout *layout);

/* Writes the sizes of the particles that were added last. */
mpmrt_status cut_sizes_write(world *world, const mpmrt_array *sizes);
