/* One particle's fields, and the moment that each belongs to. */
#pragma once

#include "world/world.h"

/* Gives "<field>.value", "unit", "stage" and "time"; nothing for a particle that has been removed.
 * Key: fields, all by default. */
mpmrt_status inspect_report(world *world, int64_t id, const mpmrt_entry *settings, report *report);
