/* The passes of a substep, on particles that have been sorted and have not moved since. */
#pragma once

#include "solvers/mpm/hold.h"
#include "solvers/mpm/pool.h"

typedef struct passes {
    pool *pool;
    buffer status;
    const buffer *accelerations; /* unless this is NULL, gathering only fills it */
    scales scales;
    double dt, planned_dt, flow_sound, wave_damping;
    hold_step steps[STRETCH + 1]; /* of the segment's substeps, and of the one after them */
    hold holds[STRETCH + 1];      /* before each */
    kernel *particles, *grid;
    size_t particle_groups;
    /* Each is NULL unless the scene needs it. */
    kernel *contact, *sides, *separate, *capillary, *shift;
    struct {
        uint32_t blocks, particles;
    } visits; /* as in solvers/mpm/visits.glsl */
    double particle_drift,
        unlisted_speed; /* as in solvers/mpm/near.comp and solvers/mpm/particles.comp */
} passes;

/* The parts of solvers/mpm/particles.comp, which solvers/mpm/contact.comp shares, and of
 * solvers/mpm/grid.comp. */
enum { GATHER = 1, ADVECT = 2, COMMIT = 4, SCATTER = 8 };
enum { TAKE = 1, UPDATE = 2, CLEAR = 4 };

passes passes_of(pool *pool);

/* Gets the passes and the colliders ready for these substeps, and clears the status. `parts` are
 * those of the first particle pass. */
mpmrt_status passes_begin(passes *passes, plan *plan, substeps segment, unsigned parts);

/* Keeps the grid of the last of `count` substeps in the world, if the next goes on with it. */
mpmrt_status passes_keep_hold(const passes *passes, int64_t count);

/* Lists what the colliders can reach. It waits for the GPU. */
mpmrt_status pass_near(passes *passes, unsigned parts);

/* Gets the passes ready again, after the script has had its turn. */
mpmrt_status passes_resume(passes *passes);

/* In kg m/s, of a unit of the sums on a collider. */
double passes_impulse_unit(const passes *passes);

/* Finds each node's side of the thin walls, as they are at the start of `substep`. */
void pass_sides(const passes *passes, int64_t substep);

/* The colliders meet the particles that have been scattered for `substep`. */
void pass_contact(const passes *passes, int64_t substep, unsigned parts);

/* Ends `substep` and begins the next, at `time`, as far as `parts` says. */
void pass_particles(const passes *passes, int64_t substep, double time, unsigned parts);

/* Taking the sums also finds the surface tension, with the colliders where `substep` has them. */
void pass_grid(const passes *passes, int64_t substep, unsigned parts);

/* Waits for the GPU. */
void passes_status(const passes *passes, step_status *status);

/* Copies the grid's nodes to node_rows, or their velocities back. */
mpmrt_status pass_nodes(const passes *passes, const buffer *rows, bool importing);

/* Leaves each particle's smoothed pressure in `values`. */
mpmrt_status smooth_pressure(pool *pool, const buffer *values);
