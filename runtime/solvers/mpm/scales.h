/* Chooses the units of the grid's integer sums: as fine as they can be without overflowing. */
#pragma once

#include "solvers/mpm/plan.h"

/* Gives the plan its scales. `crowding` is the most particles in one cell. */
void scales_choose(plan *plan, const world *world, uint32_t crowding);

tally_units units_of(const scales *scales, double dt, double dx);
