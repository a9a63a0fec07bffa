/* The units of the grid's integer sums: as fine as they can be without overflowing. */
#pragma once

#include "constitutive/liquids.h"
#include "step/status.h"

/* solvers/mpm/sums.glsl has their meanings. */
typedef struct scales {
    double mass, volume, velocity, fine;
    double speed_limit, count_limit;
    double strain, least_bulk;
    bool wide, volume_channel;
    bool holds;      /* the shaders can hold the grid */
    liquids liquids; /* a mixture has channels of its own */
} scales;

typedef struct plan plan;

/* Gives the plan its scales. `crowding` is the most particles in one cell. */
void scales_choose(plan *plan, const world *world, uint32_t crowding);

tally_units units_of(const scales *scales, double dt, double dx);
