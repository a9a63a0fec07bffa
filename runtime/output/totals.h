/* Sums over particles, in double precision and in the order of their ids. */
#pragma once

#include "world/world.h"

mpmrt_status totals_report(world *world, const mpmrt_entry *filter, report *report);
