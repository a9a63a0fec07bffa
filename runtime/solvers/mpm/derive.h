/* Finds smoothed pressures or accelerations through the grid. That changes no result. */
#pragma once

#include "solvers/mpm/plan.h"
#include "solvers/mpm/pool.h"

mpmrt_status derive(pool *pool, const plan *plan, derived field, buffer *values);
