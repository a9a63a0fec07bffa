#include "physics/heat/heat.h"

#include "particles/fields.h"
#include "physics/heat/heat_materials.h"
#include "physics/heat/heater.h"
#include "physics/heat/passes.h"
#include "physics/heat/phases.h"
#include "physics/heat/preset_phases.h"
#include "physics/heat/shared.h"
#include "rigid/collider_table.h"
#include "step/clock.h"

/* In substeps, between two turns. An impact on an explosive may be over within ten. */
enum { LONGEST_WAIT = 32, WAIT_WHILE_PRIMED = 4 };

/* In cells, that the fastest particle may go between two turns. */
static const double MOST_TRAVEL = 2;

/* Steps of heat between two surveys. */
enum { BATCH = 64 };

/* In K: the most that the integer sums of physics/heat/grid.glsl hold. */
static const double HOTTEST = 60000;

typedef struct heat_solver {
    heat_state state;
    heat_grid grid;
    bool has_warned;
} heat_solver;

static void heat_init(system_state *system) {
    heat_grid_init(&((heat_solver *)system)->grid, system->world);
}

static void heat_free(system_state *system) {
    heat_grid_free(&((heat_solver *)system)->grid);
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
        return FAIL(solver->state.base.world->errors, MPMRT_ERROR_SIMULATION,
                    "heat would need %.3g steps of its own to catch up; take less time, or a lower "
                    "heat_speed or conductivity",
                    count);
    }
    if (count > 1e6 && !solver->has_warned) {
        warn(solver->state.base.world->errors,
             "heat needs %.3g million steps of its own to catch up; take less time, or a lower "
             "heat_speed or conductivity",
             count / 1e6);
        solver->has_warned = true;
    }
    return MPMRT_OK;
}

/* Takes `seconds` down to 0, and leaves the last survey. */
static mpmrt_status conduct(heat_solver *solver, double *seconds, heat_extrema *extrema) {
    world *world = solver->state.base.world;
    *extrema = (heat_extrema){0};
    if (world->particles.count == 0) {
        *seconds = 0;
        return MPMRT_OK;
    }
    TRY(presets_bring_phases(world));
    TRY(world_refresh(world));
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

static mpmrt_status heat_before_substeps(system_state *system) {
    return presets_bring_phases(system->world);
}

static int64_t heat_max_substeps(const system_state *system, substeps next) {
    const world *world = system->world;
    int64_t left = heat_of(world)->due > world->steps ? heat_of(world)->due - world->steps : 1;
    return heat_is_on(world) && left < next.count ? left : next.count;
}

static void heat_tick(system_state *system, substeps taken) {
    world *world = system->world;
    for (int64_t substep = 0; heat_is_on(world) && substep < taken.count; substep++) {
        heat_of(world)->waited++;
        heat_of(world)->owed += heat_settings_of(&world->settings)->heat_speed * taken.dt;
    }
}

static mpmrt_status heat_after_substeps(system_state *system, bool must_sync) {
    world *world = system->world;
    heat_state *state = heat_of(world);
    heat_extrema extrema;
    if (state->waited == 0 || (world->steps < state->due && !must_sync)) {
        return MPMRT_OK;
    }
    TRY(conduct((heat_solver *)system, &state->owed, &extrema));
    int64_t wait = wait_after(world, &extrema);
    state->waited = 0;
    state->due = (world->steps / wait + 1) * wait;
    return MPMRT_OK;
}

mpmrt_status heat_advance(world *world, double seconds) {
    system_state *solver = world_system(world, "heat");
    heat_extrema extrema;
    if (!isfinite(seconds) || seconds < 0) {
        return REFUSE(world->errors,
                      "the time to advance heat must be finite and at least 0 s, but is %g",
                      isnan(seconds) ? NAN : seconds);
    }
    TRY(heat_after_substeps(solver, true));
    return heat_is_on(world) && seconds > 0 ? conduct((heat_solver *)solver, &seconds, &extrema)
                                            : MPMRT_OK;
}

/* ---- In the scene and the shaders ------------------------------------------------------------ */

static mpmrt_status heat_apply_settings(system_state *system, const settings *next) {
    bool has_heat = system->parts.count > 0 || settings_have_heat(next);
    return has_heat ? world_add_column(system->world, "temperature") : MPMRT_OK;
}

static mpmrt_status heat_restored(system_state *system) {
    return heat_apply_settings(system, &system->world->settings);
}

static mpmrt_status heat_write_glsl(system_state *system, program *program) {
    heat_state *state = (heat_state *)system;
    state->changes = materials_can_change(&system->world->materials);
    state->softens = materials_have(system->world, softens);
    state->floats = materials_have(system->world, is_buoyant);
    text_add(&program->glsl[GENERATED_DEFINES], "#define CHANGES_MATERIAL %s\n",
             state->changes ? "true" : "false");
    text_add(&program->glsl[GENERATED_MATERIAL_ROW], "#include \"physics/heat/shared.h\"\n");
    text_add(&program->glsl[GENERATED_TEMPERATURE], "#include \"physics/heat/heat.glsl\"\n");
    if (state->softens) {
        text_add(&program->glsl[GENERATED_PARAMS], "#include \"physics/heat/softening.glsl\"\n");
    }
    return MPMRT_OK;
}

static const char *heat_acceleration(const system_state *system) {
    return materials_have(system->world, is_buoyant) ? "#include \"physics/heat/buoyancy.glsl\""
                                                     : NULL;
}

static mpmrt_status heat_bind(system_state *system, kernel *kernel) {
    const settings *settings = &system->world->settings;
    if (((heat_state *)system)->floats) {
        kernel_offer_all(kernel, "air_gravity", settings->gravity.at);
        kernel_offer(kernel, "air_temperature", heat_settings_of(settings)->ambient_temperature);
    }
    return MPMRT_OK;
}

static const column_def columns[] = {{"excess_heat", "uvec2", 2},
                                     {"swelling", "float", 1},
                                     {"plastic_work", "float", 1},
                                     {"burnt_rest", "float", 1},
                                     {0}};

const system_class heat_system = {
    .name = "heat",
    .size = sizeof(heat_solver),
    .extensions = {&heat_settings_extension, &thermal_extension, &phase_extension},
    .columns = columns,
    .parts = &heater_parts,
    .materials = &heat_material_hooks,
    .init = heat_init,
    .free = heat_free,
    .check_settings = heat_check_settings,
    .apply_settings = heat_apply_settings,
    .add_columns = heat_add_columns,
    .write_glsl = heat_write_glsl,
    .acceleration = heat_acceleration,
    .bind = heat_bind,
    .before_substeps = heat_before_substeps,
    .max_substeps = heat_max_substeps,
    .tick = heat_tick,
    .after_substeps = heat_after_substeps,
    .serialize = heat_serialize,
    .restored = heat_restored,
};
