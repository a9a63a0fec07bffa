#include "physics/air/step.h"

#include "numerics/fill.h"
#include "physics/air/bodies.h"
#include "physics/heat/heater.h"
#include "rigid/collider_table.h"

/* The Courant number, summed over the axes, up to which advection is monotone. */
static const double MAX_COURANT = 0.5;

mpmrt_status air_prepare(air_flow *flow) {
    world *world = flow->base.world;
    const air *air = air_of(world);
    TRY(poisson_resize(&flow->poisson, air->size));
    TRY(buffer_reserve(&flow->buffers[AIR_WORK], air_plane_size(air) * sizeof(float[WORK_PLANES])));
    TRY(buffer_reserve(&flow->buffers[AIR_EXTREMA], sizeof(air_extrema)));
    TRY(heaters_upload(world, &flow->buffers[AIR_HEATERS]));
    TRY(colliders_load(world, (substeps){0}, false));
    TRY(air_place_bodies(flow));
    buffer_fill(&flow->buffers[AIR_EXTREMA], 0, offsetof(air_extrema, has_new_obstacles), 0);
    return air_pass(flow, "physics/air/prepare.comp", 0);
}

static mpmrt_status label_regions(air_flow *flow) {
    kernel *kernel = NULL;
    air_extrema found;
    TRY(air_kernel(flow, "physics/air/label_regions.comp", &kernel));
    for (int stage = 0; stage < LABEL_STAGES; stage++) {
        kernel_set(kernel, "stage", stage);
        air_run(flow, kernel, 0);
    }
    buffer_read(&flow->buffers[AIR_EXTREMA], 0, sizeof found, &found);
    flow->has_sealed_air = found.has_sealed_air;
    return MPMRT_OK;
}

/* Finds the regions that colliders seal off, if they may have changed, and zeroes their sums. */
static mpmrt_status find_regions(air_flow *flow, bool has_new_obstacles) {
    const world *world = flow->base.world;
    const air *air = air_of(world);
    bool has_colliders = world->colliders.count > 0;
    bool is_stale = has_colliders && (has_new_obstacles || flow->labelled_air != air->serial + 1);
    size_t nodes = 1 + (has_colliders ? air_plane_size(air) : 1);
    size_t bytes = nodes * sizeof(region_sums[2]);
    flow->labelled_air = 0;
    flow->has_sealed_air = has_colliders ? flow->has_sealed_air : !air_is_open(air);
    TRY(buffer_reserve(&flow->buffers[AIR_PARENTS], nodes * sizeof(uint32_t)));
    TRY(buffer_reserve(&flow->buffers[AIR_REGIONS], bytes));
    TRY(is_stale ? label_regions(flow) : MPMRT_OK);
    if (is_stale || flow->has_sealed_air) {
        TRY(fill_words(&flow->buffers[AIR_REGIONS], bytes / sizeof(uint32_t), 0));
    }
    flow->labelled_air = has_colliders ? air->serial + 1 : 0;
    return MPMRT_OK;
}

/* Sums the divergence over each sealed region, BEFORE_ADVECTION or BEFORE_PROJECTION. */
static mpmrt_status sum_outflow(air_flow *flow, int when, double seconds) {
    const world *world = flow->base.world;
    kernel *kernel = NULL;
    if (!flow->has_sealed_air || (world->colliders.count == 0 && when == BEFORE_ADVECTION)) {
        return MPMRT_OK;
    }
    TRY(air_kernel(flow, "physics/air/outflow.comp", &kernel));
    kernel_set(kernel, "when", when);
    air_run(flow, kernel, seconds);
    return MPMRT_OK;
}

static mpmrt_status advect(air_flow *flow, double seconds, double crossings) {
    double count = ceil(seconds * crossings / MAX_COURANT);
    kernel *kernel = NULL;
    TRY(sum_outflow(flow, BEFORE_ADVECTION, seconds / fmax(count, 1)));
    TRY(air_kernel(flow, "physics/air/advect.comp", &kernel));
    for (int half = 0; half < 2 * (int)count; half++) {
        kernel_set(kernel, "is_second", half % 2);
        kernel_bind(kernel, "advected_planes",
                    half % 2 ? &flow->buffers[AIR_WORK] : &air_of(flow->base.world)->planes);
        air_run(flow, kernel, seconds / count);
    }
    return MPMRT_OK;
}

static mpmrt_status project(air_flow *flow, double seconds, poisson_goal goal) {
    TRY(air_pass(flow, "physics/air/assemble.comp", seconds));
    poisson_prepare(&flow->poisson);
    poisson_start(&flow->poisson, goal);
    air_of(flow->base.world)->is_projected = true;
    return air_pass(flow, "physics/air/project.comp", seconds);
}

static void note_outcome(air_flow *flow, poisson_goal goal) {
    air *air = air_of(flow->base.world);
    poisson_outcome outcome = poisson_read_outcome(&flow->poisson);
    air->divergence_before = outcome.before;
    air->divergence_after = outcome.after;
    air->iterations = (double)outcome.iterations;
    if (!outcome.has_converged) {
        world_note_unconverged(air->world, "the air's projection", goal.share, goal.max_iterations,
                               &flow->has_warned);
    }
}

mpmrt_status air_step(air_flow *flow, double seconds, air_extrema extrema, double lag) {
    const air_values *values = &air_of(flow->base.world)->values;
    /* The rounding error of the velocities, or of a sealed region's mean divergence. No pressure
     * removes the second, and a solve that tries to diverges. */
    double rounding = fmax(1e-7 * extrema.crossings, 4 * outflow_unit(seconds));
    poisson_goal goal = {values->tolerance, rounding, values->max_iterations,
                         .has_guess = seconds > 0};
    TRY(find_regions(flow, extrema.has_new_obstacles));
    TRY(advect(flow, seconds, extrema.crossings));
    TRY(air_pass(flow, "physics/air/forces.comp", seconds));
    TRY(sum_outflow(flow, BEFORE_PROJECTION, seconds));
    TRY(air_meet_bodies(flow, seconds, &goal));
    TRY(project(flow, seconds, goal));
    TRY(air_push_bodies(flow, seconds, lag));
    note_outcome(flow, goal);
    return MPMRT_OK;
}
