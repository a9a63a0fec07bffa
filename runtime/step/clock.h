/* Moves a world through time. */
#pragma once

#include "world/world.h"

/* The substeps that come next. Asking changes no result. */
mpmrt_status clock_plan(world *world, substeps *next);

mpmrt_status clock_step(world *world, int64_t count);
mpmrt_status clock_advance(world *world, double seconds);

/* Takes at most `most` of the substeps that an advance to the time `end` would. */
mpmrt_status clock_approach(world *world, double end, int64_t most);

/* Brings each system up to the present, as the end of an advance does. */
mpmrt_status clock_catch_up(world *world);

/* Fits a coupling interval to whole substeps of `dt`, and to the time that an advance has left. */
double clock_fit_span(const world *world, double span, double dt);

/* One substep, stage by stage. Without advecting, only velocities and their gradients change. */
mpmrt_status clock_scatter(world *world);
mpmrt_status clock_update_grid(world *world);
mpmrt_status clock_gather(world *world, bool advecting);

/* For solvers, when they have taken these substeps. */
void clock_tick(world *world, substeps taken);

/* For solvers without particles to move: only the colliders and the clock go on. */
mpmrt_status clock_run_empty(world *world, substeps taken);
