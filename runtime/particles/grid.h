/* The grid as users see it between stages: the nodes with mass, ordered by x, then y, then z. */
#pragma once

#include "compute/user_buffer.h"
#include "world/world.h"

static inline bool is_staggered(const world *world) {
    return world->settings.solver == SOLVER_INCOMPRESSIBLE;
}

/* Refuses a solver that has no grid. */
mpmrt_status grid_check_solver(const world *world);

/* Refuses a world that is not between stages. */
mpmrt_status grid_check_exists(const world *world);

mpmrt_status grid_read(world *world, const char *field, mpmrt_array *rows);

/* Reads the field into a new GPU buffer of floats. */
mpmrt_status grid_copy(world *world, const char *field, user_buffer **copy);

/* `given` may also be a flat list of the rows' numbers. */
mpmrt_status grid_write(world *world, const char *field, const mpmrt_array *given);
mpmrt_status grid_report_totals(world *world, report *report);
