#include "solvers/mpm/step.h"

#include "base/dither.h"
#include "rigid/collider_table.h"
#include "scene/script_kernel_fusion.h"
#include "solvers/mpm/variant.h"

static void time_as(const passes *passes, const char *name) {
    timer_mark(&passes->world->timer, name, passes->timer_weight);
}

static void run(const passes *passes, kernel *kernel, size_t groups, int64_t n, unsigned parts) {
    kernel_offer(kernel, "plane_set", passes->plane_set);
    kernel_set(kernel, "substep", (double)n);
    kernel_set(kernel, "parts", parts);
    kernel_run_groups(kernel, groups);
}

/* Finds each node's side of the thin walls at the start of substep n. A held grid keeps them. */
static void sides_pass(passes *passes, int64_t n) {
    if (passes->sides && passes->steps[n].transfers) {
        passes->plane_set ^= 1;
        time_as(passes, "colliders");
        kernel_set(passes->sides, "pose_substep", (double)n);
        run(passes, passes->sides, passes->visits.blocks, n, 0);
    }
}

/* At least one group runs, since the first also checks how far the colliders have moved. */
static void contact_pass(const passes *passes, int64_t n, unsigned parts) {
    if (passes->contact) {
        bool visits_blocks = (parts & P2G) && measures_fill(passes->world);
        uint32_t visits = passes->visits.particles + (visits_blocks ? passes->visits.blocks : 0);
        time_as(passes, "colliders");
        kernel_set(passes->contact, "pose_substep", (double)n);
        kernel_set(passes->contact, "is_held", passes->steps[n].is_held);
        kernel_set(passes->contact, "visit_count", visits);
        run(passes, passes->contact, visits > 0 ? visits : 1, n, parts);
    }
}

/* Finds the means of the script's channels in their order, since each may read those before it. */
static void channel_pass(const passes *passes, int64_t n, double time, unsigned parts) {
    kernel *kernel = passes->channel;
    if (!kernel) {
        return;
    }
    const list *kernels = world_parts(passes->world, "kernels");
    time_as(passes, "channels");
    kernel_set(kernel, "time", time);
    kernel_set(kernel, "is_held", passes->steps[n].is_held);
    for (size_t rank = 0, number = 0; rank < kernels->count; rank++) {
        const script_kernel *each = kernels->items[rank];
        if (each->scope != TO_CHANNEL) {
            continue;
        }
        kernel_set(kernel, "channel", (double)number++);
        kernel_set(kernel, "channel_rank", (double)rank);
        kernel_set(kernel, "channel_width", each->is_vector ? each->glsl.dimension : 1);
        for (unsigned phase = SURVEY_CHANNEL; phase <= DIVIDE_CHANNEL; phase++) {
            kernel_set(kernel, "phase", phase);
            run(passes, kernel,
                (phase == DIVIDE_CHANNEL ? pool_slot_count : pool_job_count)(passes->pool), n,
                parts);
        }
    }
}

/* Surface tension follows from the sums, so it is found as soon as they are taken. */
static void run_grid(const passes *passes, int64_t n, unsigned parts) {
    size_t blocks = passes->pool->counts.blocks;
    kernel_set(passes->grid, "transfers", passes->steps[n].transfers);
    run(passes, passes->grid, blocks + (passes->sides ? passes->visits.blocks : 0), n, parts);
    if (passes->capillary && parts & TAKE_SUMS) {
        kernel_set(passes->capillary, "pose_substep", (double)n);
        kernel_run_groups(passes->capillary, blocks);
    }
}

/* Separate bodies meet between the two halves of the grid pass. */
void grid_pass(const passes *passes, int64_t n, double time, unsigned parts) {
    time_as(passes, "grid");
    kernel_offer(passes->grid, "time", time);
    if (passes->separate && parts & UPDATE_NODES) {
        if (parts & TAKE_SUMS) {
            run_grid(passes, n, TAKE_SUMS);
        }
        kernel_run_groups(passes->separate, pool_slot_count(passes->pool));
        parts &= ~(unsigned)TAKE_SUMS;
    }
    run_grid(passes, n, parts);
}

static void move_rigid_bodies(const passes *passes, int64_t n) {
    if (passes->contact) {
        time_as(passes, "colliders");
        colliders_move(passes->world, n);
    }
}

static bool shifts_in(const passes *passes, int64_t n) {
    return passes->shift && passes->steps[n].shifted > 0;
}

static void shift_pass(const passes *passes, int64_t n) {
    if (shifts_in(passes, n)) {
        time_as(passes, "particles");
        kernel_set(passes->shift, "is_held", passes->steps[n].is_held);
        kernel_set(passes->shift, "shifted_substeps", passes->steps[n].shifted / passes->dt);
        run(passes, passes->shift, pool_job_count(passes->pool), n, 0);
    }
}

void g2p2g_pass(const passes *passes, int64_t n, double time, unsigned parts) {
    time_as(passes, "particles");
    kernel_set(passes->g2p2g, "time", time);
    kernel_offer(passes->g2p2g, "kernel_limit",
                 MAX_FUSED - (parts & P2G ? 0 : passes->skipped_ranks));
    kernel_set(passes->g2p2g, "move_dither", dither_at(passes->world->steps + n));
    kernel_set(passes->g2p2g, "shifts", parts & ADVECT && shifts_in(passes, n));
    kernel_set(passes->g2p2g, "was_held", n >= 0 && passes->steps[n].is_held);
    kernel_set(passes->g2p2g, "is_held", passes->steps[n + 1].is_held);
    kernel_set(passes->g2p2g, "transfers", passes->steps[n + 1].transfers);
    run(passes, passes->g2p2g, passes->g2p2g_groups, n, parts);
}

/* One substep of MLS-MPM, which begins at `time`. The last particle pass has left the sums of
 * equation (1) on the grid. The numbers are those of docs/method.md. */
static void substep(passes *passes, int64_t n, double time, bool is_last) {
    double end = time + passes->dt;
    channel_pass(passes, n, time, COMMIT);
    contact_pass(passes, n, COMMIT | P2G); /* colliders add their impulses to the sums */
    grid_pass(passes, n, time, TAKE_SUMS | UPDATE_NODES | CLEAR_SUMS); /* (2) U = P / M + g dt */
    move_rigid_bodies(passes, n); /* by the opposite impulses */
    shift_pass(passes, n);
    if (is_last) {
        g2p2g_pass(passes, n, end, G2P | ADVECT); /* (3) to (5) */
    } else {
        sides_pass(passes, n + 1);
        g2p2g_pass(passes, n, end, G2P | ADVECT | COMMIT | P2G); /* and (1) of the next */
    }
}

/* One substep in the middle is timed for all, so it must not be one of the few that shift. */
void step_segment(passes *passes, substeps *segment) {
    double time = passes->world->time;
    double timed_substeps = passes->timer_weight * (double)segment->count;
    colliders_prepare(passes->world, segment->dt, passes_impulse_unit(passes));
    sides_pass(passes, 0);
    g2p2g_pass(passes, -1, time, COMMIT | P2G);
    int64_t timed = (segment->count - 1) / 2;
    timed += segment->count > 1 && passes->steps[timed].shifted > 0;
    for (int64_t n = 0; n < segment->count; n++) {
        if (atomic_load(&passes->world->host->interrupted)) {
            segment->count = n + 1;
        }
        passes->timer_weight = n == timed ? timed_substeps : 0;
        substep(passes, n, time, n + 1 == segment->count);
        time += segment->dt;
    }
}

void step_p2g(passes *passes, unsigned grid_parts) {
    sides_pass(passes, 0);
    g2p2g_pass(passes, -1, passes->world->time, P2G);
    channel_pass(passes, 0, passes->world->time, 0);
    contact_pass(passes, 0, P2G);
    grid_pass(passes, 0, passes->world->time, grid_parts);
}

/* Advecting makes the substep final, so it first commits what step_p2g only worked out. */
void step_g2p(const passes *passes, bool advecting) {
    colliders_prepare(passes->world, advecting ? passes->dt : 0, passes_impulse_unit(passes));
    if (advecting) {
        g2p2g_pass(passes, -1, passes->world->time, COMMIT);
        contact_pass(passes, 0, COMMIT);
    }
    move_rigid_bodies(passes, 0);
    if (advecting) {
        shift_pass(passes, 0);
    }
    g2p2g_pass(passes, 0, passes->world->time + passes->dt, advecting ? G2P | ADVECT : G2P);
}
