/* The particles' mass, momenta and energies. */
#pragma once

#include "world/world.h"

/* `settings` has the keys of a filter. */
mpmrt_status totals_report(world *world, const mpmrt_entry *settings, report *report);
