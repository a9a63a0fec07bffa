/* Heat: conduction, changes of phase, fire and explosives, with any solver. Heat is slow beside
 * motion, so it is updated once in many substeps, for all the time that has passed.
 *
 *   heat.c            the table of hooks, and the choice of when to update
 *   heat_state.c      the settings and the saved state
 *   conduction.c      one update: the passes of shaders/physics/heat/ over heat's own grid
 *   heater.c          the parts that a script makes
 *   heat_materials.c  the hooks for materials, and their rows on the GPU. It calls:
 *     thermal.c         a material's thermal parameters
 *     phase_links.c     melts_into and its like, and the materials that are made for them
 *     preset_phases.c   the other phases of presets, such as water's ice and steam
 *     phases.c          what each material becomes, from its links and the script's transitions
 *     enthalpy.c        the zero of each material's heat, so that those changes keep energy */
#include "physics/heat/heat.h"

#include "physics/heat/conduction.h"
#include "physics/heat/heat_materials.h"
#include "physics/heat/heater.h"
#include "physics/heat/preset_phases.h"

/* ---- The scene and the shaders --------------------------------------------------------------- */

static mpmrt_status heat_apply_settings(system_state *system, const settings *next) {
    bool has_heat = system->parts.count > 0 || settings_have_heat(next);
    return has_heat ? world_add_column(system->world, "temperature") : MPMRT_OK;
}

static mpmrt_status heat_restored(system_state *system) {
    return heat_apply_settings(system, &system->world->settings);
}

static mpmrt_status heat_write_glsl(system_state *system, program *program) {
    unsigned features = heat_features_in_use(&system->world->materials);
    ((heat_state *)system)->compiled_features = features;
    text_add(&program->glsl[GENERATED_DEFINES], "#define CHANGES_MATERIAL %s\n",
             features & HEAT_CHANGES ? "true" : "false");
    text_add(&program->glsl[GENERATED_MATERIAL_ROW], "#include \"physics/heat/shared.h\"\n");
    text_add(&program->glsl[GENERATED_TEMPERATURE], "#include \"physics/heat/heat.glsl\"\n");
    if (features & HEAT_SOFTENS) {
        text_add(&program->glsl[GENERATED_PARAMS], "#include \"physics/heat/softening.glsl\"\n");
    }
    return MPMRT_OK;
}

static const char *heat_acceleration(const system_state *system) {
    bool lifts = heat_features_in_use(&system->world->materials) & HEAT_LIFTS;
    return lifts ? "#include \"physics/heat/buoyancy.glsl\"" : NULL;
}

static mpmrt_status heat_bind(system_state *system, kernel *kernel) {
    const settings *settings = &system->world->settings;
    if (((heat_state *)system)->compiled_features & HEAT_LIFTS) {
        kernel_offer_all(kernel, "air_gravity", settings->gravity.at);
        kernel_offer(kernel, "air_temperature", heat_settings_of(settings)->ambient_temperature);
    }
    return MPMRT_OK;
}

/* ---- Stepping -------------------------------------------------------------------------------- */

/* The substeps from one update to the next. It is a power of two, so that updates fall on the
 * substeps at which a solver plans anyway. */
static int64_t update_interval(const heat_solver *solver) {
    enum { LONGEST = 32, WITH_EXPLOSIVE = 4 }; /* an impact may be over within ten substeps */
    const double MOST_CELLS = 2;               /* that the fastest particle may cross */
    const world *world = solver->state.base.world;
    int64_t interval = solver->has_explosive ? WITH_EXPLOSIVE : LONGEST;
    double cells_per_substep = solver->top_speed * world->last_dt / world->settings.dx;
    while (interval > 1 && (double)interval * cells_per_substep > MOST_CELLS) {
        interval /= 2;
    }
    return interval;
}

static mpmrt_status heat_before_substeps(system_state *system) {
    return preset_phases_add(system->world);
}

static int64_t heat_max_substeps(const system_state *system, substeps next) {
    int64_t left = ((const heat_state *)system)->next_update - system->world->steps;
    left = left > 1 ? left : 1;
    return heat_is_on(system->world) && left < next.count ? left : next.count;
}

/* Adds the substeps one by one, so that the sum does not depend on how they were batched. */
static void heat_tick(system_state *system, substeps taken) {
    heat_state *heat = (heat_state *)system;
    for (int64_t substep = 0; heat_is_on(system->world) && substep < taken.count; substep++) {
        heat->pending_substeps++;
        heat->pending_seconds += heat_settings_of(&system->world->settings)->heat_speed * taken.dt;
    }
}

static mpmrt_status heat_after_substeps(system_state *system, bool must_sync) {
    heat_solver *solver = (heat_solver *)system;
    heat_state *heat = &solver->state;
    if (heat->pending_substeps == 0 || (system->world->steps < heat->next_update && !must_sync)) {
        return MPMRT_OK;
    }
    TRY(heat_conduct(solver, &heat->pending_seconds));
    int64_t interval = update_interval(solver);
    heat->pending_substeps = 0;
    heat->next_update = (system->world->steps / interval + 1) * interval;
    return MPMRT_OK;
}

mpmrt_status heat_advance(world *world, double seconds) {
    heat_solver *solver = world_system(world, "heat");
    if (!isfinite(seconds) || seconds < 0) {
        return REFUSE(world->errors,
                      "the time to advance heat must be finite and at least 0 s, but is %g",
                      isnan(seconds) ? NAN : seconds);
    }
    TRY(heat_after_substeps(&solver->state.base, true));
    return heat_is_on(world) && seconds > 0 ? heat_conduct(solver, &seconds) : MPMRT_OK;
}

/* ---- The system ------------------------------------------------------------------------------ */

static const column_def columns[] = {
    {"excess_heat", "uvec2", 2},  /* a double: see physics/heat/heat.glsl */
    {"swelling", "float", 1},     /* the volumetric strain of thermal expansion */
    {"plastic_work", "float", 1}, /* since the last update */
    {"burnt_rest", "float", 1},   /* the rounding error of the state `burnt` */
    {0}};

const system_class heat_system = {
    .name = "heat",
    .size = sizeof(heat_solver),
    .extensions = {&heat_settings_extension, &thermal_extension, &phase_extension},
    .columns = columns,
    .parts = &heater_parts,
    .materials = &heat_material_hooks,
    .init = heat_solver_init,
    .free = heat_solver_free,
    .check_settings = heat_check_settings,
    .apply_settings = heat_apply_settings,
    .add_columns = heat_add_columns,
    .write_glsl = heat_write_glsl,
    .acceleration = heat_acceleration,
    .bind = heat_bind,
    .request_kernels = heat_request_kernels,
    .before_substeps = heat_before_substeps,
    .max_substeps = heat_max_substeps,
    .tick = heat_tick,
    .after_substeps = heat_after_substeps,
    .serialize = heat_serialize,
    .restored = heat_restored,
};
