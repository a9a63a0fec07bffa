#include "physics/heat/heat.h"

#include "constitutive/stiffness.h"
#include "particles/fields.h"
#include "physics/heat/passes.h"
#include "physics/heat/preset_phases.h"
#include "physics/heat/thermal.h"
#include "step/clock.h"

/* In substeps, between two turns. An impact on an explosive may be over within ten. */
enum { LONGEST_WAIT = 32, WAIT_WHILE_PRIMED = 4 };

/* In cells, that the fastest particle may go between two turns. */
static const double MOST_TRAVEL = 2;

/* Steps of heat between two surveys. */
enum { BATCH = 64 };

/* What the integer sums of physics/heat/grid.glsl hold, and what physics/heat/heat.glsl keeps a
 * particle above. */
static const double HOTTEST = 60000, COLDEST = 1e-3;

typedef struct heat_solver {
    system_state base;
    heat_grid grid;
    bool has_warned;
} heat_solver;

static void heat_init(system_state *system_state) {
    heat_grid_init(&((heat_solver *)system_state)->grid, system_state->world);
}

static void heat_free(system_state *system_state) {
    heat_grid_free(&((heat_solver *)system_state)->grid);
}

static mpmrt_status check_range(world *world, const heat_extrema *extrema) {
    if (!extrema->unsound_id) {
        return MPMRT_OK;
    }
    char particle[PARTICLE_NAME_SIZE];
    name_particle(world, ~extrema->unsound_id, particle);
    return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                "at t = %.9g s, the temperature of %s has left the range from %g to %g K",
                world->time, particle, COLDEST, HOTTEST);
}

static void check_phases(const world *world, const heat_extrema *extrema) {
    for (int is_warmer = 0; is_warmer < 2; is_warmer++) {
        if (extrema->unchanged[is_warmer]) {
            material_warn_of_lacking_phase(
                world->materials.items[extrema->unchanged[is_warmer] - 1], is_warmer);
        }
    }
}

static mpmrt_status check_count(heat_solver *solver, double count) {
    if (count > 1e10) {
        return FAIL(solver->base.world->errors, MPMRT_ERROR_SIMULATION,
                    "heat would need %.3g steps of its own to catch up; take less time, or a lower "
                    "heat_speed or conductivity",
                    count);
    }
    if (count > 1e6 && !solver->has_warned) {
        warn(solver->base.world->errors,
             "heat needs %.3g million steps of its own to catch up; take less time, or a lower "
             "heat_speed or conductivity",
             count / 1e6);
        solver->has_warned = true;
    }
    return MPMRT_OK;
}

/* Takes `seconds` down to 0, and leaves the last survey. */
static mpmrt_status conduct(heat_solver *solver, double *seconds, heat_extrema *extrema) {
    world *world = solver->base.world;
    *extrema = (heat_extrema){0};
    if (world->particles.count == 0) {
        *seconds = 0;
        return MPMRT_OK;
    }
    TRY(presets_bring_phases(world));
    TRY(materials_choose_stiffness(world));
    TRY(colliders_load(world, (substeps){0}, false));
    world_rearrange(world);
    /* Heat moves nothing, so the hold goes on. But what freezes out of SPH is new to the grid. */
    if (first_guest(world)) {
        world_end_hold(world);
    }
    for (;;) {
        TRY(heat_grid_extrema(&solver->grid, (double[]){COLDEST, HOTTEST}, extrema));
        TRY(check_range(world, extrema));
        check_phases(world, extrema);
        double count = fmax(ceil(*seconds * extrema->pace), 1);
        TRY(check_count(solver, count));
        TRY(heat_grid_step(&solver->grid, extrema,
                           (substeps){*seconds / count, (int64_t)fmin(count, BATCH)}));
        *seconds = count <= BATCH ? 0 : *seconds * (1 - BATCH / count);
        if (count <= BATCH) {
            return gpu_check(world->gpu);
        }
        TRY(check_interrupt(world->host));
    }
}

/* A power of two, so that turns fall on the substeps at which a solver plans anyway. */
static int64_t wait_after(const world *world, const heat_extrema *extrema) {
    int64_t wait = extrema->is_primed ? WAIT_WHILE_PRIMED : LONGEST_WAIT;
    double travel = extrema->speed * world->last_dt / world->settings.dx;
    while (wait > 1 && (double)wait * travel > MOST_TRAVEL) {
        wait /= 2;
    }
    return wait;
}

static mpmrt_status heat_lead(system_state *system_state) {
    return presets_bring_phases(system_state->world);
}

static int64_t heat_allow(const system_state *system_state, substeps next) {
    const world *world = system_state->world;
    int64_t left = world->heat.due > world->steps ? world->heat.due - world->steps : 1;
    return heat_is_on(world) && left < next.count ? left : next.count;
}

static void heat_tick(system_state *system_state, substeps taken) {
    world *world = system_state->world;
    for (int64_t substep = 0; heat_is_on(world) && substep < taken.count; substep++) {
        world->heat.waited++;
        world->heat.owed += world->settings.heat_speed * taken.dt;
    }
}

static mpmrt_status heat_follow(system_state *system_state, bool must) {
    world *world = system_state->world;
    heat_state *state = &world->heat;
    heat_extrema extrema;
    if (state->waited == 0 || (world->steps < state->due && !must)) {
        return MPMRT_OK;
    }
    TRY(conduct((heat_solver *)system_state, &state->owed, &extrema));
    int64_t wait = wait_after(world, &extrema);
    state->waited = 0;
    state->due = (world->steps / wait + 1) * wait;
    return MPMRT_OK;
}

mpmrt_status heat_advance(world *world, double seconds) {
    system_state *solver = world_system(world, &heat_class);
    heat_extrema extrema;
    if (!isfinite(seconds) || seconds < 0) {
        return REFUSE(world->errors,
                      "the time to advance heat must be finite and at least 0 s, but is %g",
                      isnan(seconds) ? NAN : seconds);
    }
    TRY(heat_follow(solver, true));
    return heat_is_on(world) && seconds > 0 ? conduct((heat_solver *)solver, &seconds, &extrema)
                                            : MPMRT_OK;
}

const system_class heat_class = {sizeof(heat_solver), heat_init, heat_free,  heat_lead,
                                 heat_allow,          heat_tick, heat_follow};
