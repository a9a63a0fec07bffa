/* The two passes of a substep, on particles that have been sorted and have not moved since. */
#pragma once

#include "solvers/mpm/pool.h"
#include "solvers/mpm/status.h"

typedef struct passes {
    pool *pool;
    buffer status;
    const buffer *accelerations; /* unless this is NULL, gathering only fills it */
    scales scales;
    double dt;
    kernel *particles, *grid;
} passes;

/* The parts of mpm/particles.comp and mpm/grid.comp. */
enum { GATHER = 1, ADVECT = 2, COMMIT = 4, SCATTER = 8 };
enum { TAKE = 1, UPDATE = 2 };

passes passes_of(pool *pool);

/* Gets both passes ready for substeps of `dt`, and clears the status. */
mpmrt_status passes_begin(passes *passes, plan *plan, double dt);

/* Gets them ready again, after the script has had its turn. */
mpmrt_status passes_resume(passes *passes);

/* Ends `substep` and begins the next, at `time`, as far as `parts` says. */
void pass_particles(const passes *passes, int64_t substep, double time, unsigned parts);
void pass_grid(const passes *passes, unsigned parts);

/* Waits for the GPU. */
void passes_status(const passes *passes, step_status *status);

/* Copies the grid's nodes to node_rows, or their velocities back. */
mpmrt_status pass_nodes(const passes *passes, const buffer *rows, bool importing);

/* Leaves each particle's smoothed pressure in `values`. */
mpmrt_status smooth_pressure(pool *pool, const buffer *values);
