/* The kernels of a segment, which is the substeps between two waits for the GPU, and what they are
 * told once for all of it. solvers/mpm/step.c dispatches them. */
#pragma once

#include "solvers/mpm/hold.h"
#include "solvers/mpm/plan.h"
#include "solvers/mpm/pool.h"
#include "solvers/mpm/variant.h"

typedef struct passes {
    world *world;
    pool *pool;
    buffer status;
    const buffer *accelerations; /* if not NULL, g2p fills this and changes no particle */
    double timer_weight;         /* the substeps that a pass's time stands for; 0 if not timed */

    scales scales;
    char defines[DEFINES_SIZE]; /* of the scene's variant of the shaders */
    double dt, planned_dt, flow_sound, wave_damping;
    hold_step steps[PLAN_INTERVAL + 1]; /* for each substep, and for the one after the last */
    hold holds[PLAN_INTERVAL + 1];      /* before each of those */

    /* A held grid would overwrite what a script's kernel does to the particles' motion, so after
     * such a change no substep before this one holds it. */
    int64_t unheld_until;
    bool may_hold;
    int skipped_ranks; /* kernels of the last so many ranks do not run after the last substep */

    kernel *g2p2g, *grid;
    kernel *contact, *sides, *separate, *shift, *capillary,
        *channel; /* NULL unless the scene needs it */
    size_t g2p2g_groups;
    unsigned plane_set; /* the newer of the thin walls' two sets of planes */

    /* The contact pass's work, and how far and how fast the particles that it leaves out may go. */
    struct {
        uint32_t blocks, particles;
    } visits;
    double particle_drift; /* in cells */
    double unlisted_speed;
} passes;

passes passes_of(pool *pool);

/* These write the defines for the scene as it is now, or tell whether that would change none. */
void passes_choose_variant(passes *passes);
bool passes_suit_scene(const passes *passes);

/* Like pool_kernel, with the passes' defines and the scales of the sums. */
mpmrt_status passes_kernel(const passes *passes, const char *path, kernel **found);

/* Requests the kernels of a segment that has these scales. */
void passes_request(world *world, const scales *scales);

/* Gets the passes and the colliders ready for a segment, and clears the status. The particles must
 * be sorted. `parts` are those of the first particle pass. */
mpmrt_status passes_begin(passes *passes, plan *plan, substeps segment, unsigned parts);

/* Sets the kernels' arguments again, since a script may have run others between two stages. */
mpmrt_status passes_resume(passes *passes);

/* Lists the particles and blocks that colliders can reach. It waits for the GPU. */
mpmrt_status passes_list_visits(passes *passes, unsigned parts);

/* After `count` substeps, keeps the grid in the world if the next substep goes on holding it. */
mpmrt_status passes_keep_hold(const passes *passes, int64_t count);

/* The kg m/s in one unit of the sums on a collider. */
double passes_impulse_unit(const passes *passes);
