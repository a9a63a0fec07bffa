#include "physics/air/passes.h"

#include <stdio.h>

#include "constitutive/material_values.h"
#include "physics/air/bodies.h"
#include "physics/air/regions.h"
#include "physics/air/response.h"
#include "physics/heat/heater.h"
#include "rigid/collider_table.h"

/* As in physics/air/work.glsl, for 3D. */
enum { WORK_PLANES = 13 };

/* The cells that air may cross in one step of advection, over all axes; it is monotone up to this.
 */
static const double ADVECTED_CELLS = 0.5;

bool air_is_open(const air *air) {
    bool is_open = false;
    for (int face = 0; face < 2 * air->world->settings.dimension; face++) {
        is_open = is_open || air->sides[face] == SIDE_OPEN;
    }
    return is_open;
}

/* Whether there is a small body, and a collider that could keep the wind from it. */
static bool may_shelter(const air *air) {
    size_t small = 0;
    for (size_t i = 0; i < air->world->colliders.count; i++) {
        small += is_small(air->world->colliders.items[i], air);
    }
    return small > 0 && small < air->world->colliders.count;
}

mpmrt_status air_kernel(air_flow *flow, const char *path, kernel **found) {
    static const char *const blocks[AIR_BUFFERS] = {"air_work",    "air_gauges",  "air_sums",
                                                    "heater_list", "air_leaders", "air_tallies",
                                                    "air_bodies",  "air_loads"};
    world *world = flow->base.world;
    const air *air = air_of(world);
    const air_values *values = &air->state.values;
    char all[128];
    snprintf(all, sizeof all,
             "#define HEATERS %d\n#define HAS_HEAT %d\n#define OBSTACLES %d\n#define SHELTERS %d\n",
             world_parts(world, "heat")->count > 0, heat_is_on(world), air_has_obstacles(world),
             may_shelter(air));
    TRY(world_kernel(world, path, all, found));
    kernel *kernel = *found;
    for (int i = 0; i < AIR_BUFFERS; i++) {
        kernel_bind(kernel, blocks[i], &flow->buffers[i]);
    }
    air_bind(air, kernel);
    poisson_bind(&flow->poisson, kernel);
    kernel_set(kernel, "only_region", !air_is_open(air));
    kernel_set(kernel, "heater_count", (double)world_parts(world, "heat")->count);
    kernel_set_all(kernel, "gravity", world->settings.gravity.at);
    kernel_set(kernel, "confinement", values->vorticity_confinement);
    kernel_set(kernel, "smoke_lifetime", value_or(values->smoke_lifetime, 1e30));
    kernel_set_all(kernel, "air_traits",
                   (double[]){values->density, values->viscosity, values->conductivity,
                              values->heat_capacity});
    kernel_set(kernel, "mass_ratio", cell_volume(&world->settings) / air_cell_mass(air));
    return MPMRT_OK;
}

/* In 1/s, for the sum of the divergences. Air crosses few cells in a step, however long that is. */
static double outflow_unit(double seconds) {
    return 0x1p-32 * fmin(1e-4 / seconds, 1);
}

void air_run(const air_flow *flow, kernel *kernel, double seconds) {
    kernel_set(kernel, "seconds", seconds);
    kernel_set(kernel, "outflow_unit", outflow_unit(seconds));
    kernel_run(kernel, air_plane_size(air_of(flow->base.world)));
}

mpmrt_status air_pass(air_flow *flow, const char *path, double seconds) {
    kernel *kernel = NULL;
    TRY(air_kernel(flow, path, &kernel));
    air_run(flow, kernel, seconds);
    return MPMRT_OK;
}

air_gauges air_read_gauges(air_flow *flow) {
    air_gauges gauges;
    buffer_read(&flow->buffers[AIR_GAUGES], 0, sizeof gauges, &gauges);
    return gauges;
}

mpmrt_status air_prepare(air_flow *flow) {
    world *world = flow->base.world;
    const air *air = air_of(world);
    TRY(poisson_resize(&flow->poisson, air->size));
    TRY(buffer_reserve(&flow->buffers[AIR_WORK], air_plane_size(air) * sizeof(float[WORK_PLANES])));
    TRY(buffer_reserve(&flow->buffers[AIR_GAUGES], sizeof(air_gauges)));
    TRY(heaters_upload(world, &flow->buffers[AIR_HEATERS]));
    TRY(colliders_load(world, (substeps){0}, false));
    TRY(air_place_bodies(flow));
    buffer_clear(&flow->buffers[AIR_GAUGES]);
    return air_pass(flow, "physics/air/prepare.comp", 0);
}

static mpmrt_status advect(air_flow *flow, double seconds, double crossings) {
    double count = ceil(seconds * crossings / ADVECTED_CELLS);
    kernel *kernel = NULL;
    TRY(air_tally(flow, WHEN_CARRYING, seconds / fmax(count, 1)));
    TRY(air_kernel(flow, "physics/air/advect.comp", &kernel));
    for (int half = 0; half < 2 * (int)count; half++) {
        kernel_set(kernel, "is_second", half % 2);
        air_run(flow, kernel, seconds / count);
    }
    return MPMRT_OK;
}

static void note_outcome(air_flow *flow, poisson_outcome outcome) {
    world *world = flow->base.world;
    air_state *state = &air_of(world)->state;
    state->divergence_before = outcome.before;
    state->divergence_after = outcome.after;
    state->iterations = (double)outcome.iterations;
    state->is_projected = true;
    if (!outcome.has_converged) {
        world_note_unconverged(world, "the air's projection", state->values.tolerance,
                               state->values.max_iterations, &flow->has_warned);
    }
}

mpmrt_status air_step(air_flow *flow, double seconds, double crossings, double lag) {
    const air_values *values = &air_of(flow->base.world)->state.values;
    /* Of the velocities, or else of the divergence that a sealed region keeps. There no pressure
     * removes it, and a solve that tries diverges. */
    double rounding = fmax(1e-7 * crossings, 4 * outflow_unit(seconds));
    poisson_goal goal = {values->tolerance, rounding, values->max_iterations};
    TRY(air_find_regions(flow));
    TRY(advect(flow, seconds, crossings));
    TRY(air_pass(flow, "physics/air/forces.comp", seconds));
    TRY(air_tally(flow, WHEN_PROJECTING, seconds));
    TRY(air_meet_bodies(flow, seconds, &goal));
    TRY(air_pass(flow, "physics/air/system.comp", seconds));
    poisson_prepare(&flow->poisson);
    poisson_outcome outcome = poisson_solve(&flow->poisson, goal);
    note_outcome(flow, outcome);
    TRY(air_pass(flow, "physics/air/project.comp", seconds));
    return air_push_bodies(flow, seconds, lag);
}
