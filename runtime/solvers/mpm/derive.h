/* The fields that are found through the grid: smoothed pressure, and acceleration. Finding them
 * changes no result. */
#pragma once

#include "solvers/mpm/plan.h"
#include "solvers/mpm/pool.h"

mpmrt_status derive(pool *pool, const plan *plan, derived field, buffer *values);
