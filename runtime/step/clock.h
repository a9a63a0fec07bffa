/* Moves a world through time. */
#pragma once

#include "world/world.h"

/* The substeps that come next. Asking changes no result. */
mpmrt_status clock_plan(world *world, substeps *next);

mpmrt_status clock_step(world *world, int64_t count);
mpmrt_status clock_advance(world *world, double seconds);

/* Takes the substeps of an advance to the time `end`, but at most `most` of them. */
mpmrt_status clock_approach(world *world, double end, int64_t most);

/* Brings each system up to the present, as the end of an advance does. */
mpmrt_status clock_catch_up(world *world);

/* Fits a coupling interval to whole substeps of `dt`, and to the time that an advance has left. */
double clock_fit_span(const world *world, double span, double dt);

/* One substep, stage by stage. Without advecting, only velocities and their gradients change. */
mpmrt_status clock_scatter(world *world);
mpmrt_status clock_update_grid(world *world);
mpmrt_status clock_gather(world *world, bool advecting);

/* Moves the clock. A solver calls this once it has taken the substeps. */
void clock_tick(world *world, substeps taken);

/* Takes substeps for a solver that has no particles: only the colliders and the clock go on. */
mpmrt_status clock_run_empty(world *world, substeps taken);
