/* Reports one particle's fields, and the time that each belongs to. */
#pragma once

#include "world/world.h"

/* Reports "<field>.value", "unit", "stage" and "time", or nothing for a removed particle. The
 * setting `fields` picks some; the default is all. */
mpmrt_status inspect_report(world *world, int64_t id, const mpmrt_entry *settings, report *report);
