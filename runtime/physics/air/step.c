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
    buffer_clear(&flow->buffers[AIR_EXTREMA]);
    return air_pass(flow, "physics/air/prepare.comp", 0);
}

/* Labels the regions that colliders seal off, and zeroes their sums. */
static mpmrt_status find_regions(air_flow *flow) {
    const world *world = flow->base.world;
    size_t nodes = 1 + (world->colliders.count > 0 ? air_plane_size(air_of(world)) : 1);
    size_t bytes = nodes * sizeof(region_sums[2]);
    kernel *kernel = NULL;
    TRY(buffer_reserve(&flow->buffers[AIR_PARENTS], nodes * sizeof(uint32_t)));
    TRY(buffer_reserve(&flow->buffers[AIR_REGIONS], bytes));
    if (world->colliders.count == 0) {
        buffer_clear(&flow->buffers[AIR_REGIONS]);
        return MPMRT_OK;
    }
    TRY(fill_words(&flow->buffers[AIR_REGIONS], bytes / sizeof(uint32_t), 0));
    TRY(air_kernel(flow, "physics/air/label_regions.comp", &kernel));
    for (int stage = 0; stage < LABEL_STAGES; stage++) {
        kernel_set(kernel, "stage", stage);
        air_run(flow, kernel, 0);
    }
    return MPMRT_OK;
}

/* Sums the divergence over each sealed region, BEFORE_ADVECTION or BEFORE_PROJECTION. */
static mpmrt_status sum_outflow(air_flow *flow, int when, double seconds) {
    const world *world = flow->base.world;
    kernel *kernel = NULL;
    if (world->colliders.count == 0 && (when == BEFORE_ADVECTION || air_is_open(air_of(world)))) {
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
        air_run(flow, kernel, seconds / count);
    }
    return MPMRT_OK;
}

static mpmrt_status project(air_flow *flow, double seconds, poisson_goal goal) {
    air *air = air_of(flow->base.world);
    TRY(air_pass(flow, "physics/air/assemble.comp", seconds));
    poisson_prepare(&flow->poisson);
    poisson_outcome outcome = poisson_solve(&flow->poisson, goal);
    air->divergence_before = outcome.before;
    air->divergence_after = outcome.after;
    air->iterations = (double)outcome.iterations;
    air->is_projected = true;
    if (!outcome.has_converged) {
        world_note_unconverged(air->world, "the air's projection", goal.share, goal.max_iterations,
                               &flow->has_warned);
    }
    return air_pass(flow, "physics/air/project.comp", seconds);
}

mpmrt_status air_step(air_flow *flow, double seconds, double crossings, double lag) {
    const air_values *values = &air_of(flow->base.world)->values;
    /* The rounding error of the velocities, or of a sealed region's mean divergence. No pressure
     * removes the second, and a solve that tries to diverges. */
    double rounding = fmax(1e-7 * crossings, 4 * outflow_unit(seconds));
    poisson_goal goal = {values->tolerance, rounding, values->max_iterations};
    TRY(find_regions(flow));
    TRY(advect(flow, seconds, crossings));
    TRY(air_pass(flow, "physics/air/forces.comp", seconds));
    TRY(sum_outflow(flow, BEFORE_PROJECTION, seconds));
    TRY(air_meet_bodies(flow, seconds, &goal));
    TRY(project(flow, seconds, goal));
    return air_push_bodies(flow, seconds, lag);
}
