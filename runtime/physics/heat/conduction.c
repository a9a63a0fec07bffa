#include "physics/heat/conduction.h"

#include <stdio.h>

#include "base/power.h"
#include "particles/fields.h"
#include "physics/heat/grid_shared.h"
#include "physics/heat/heater.h"
#include "physics/heat/preset_phases.h"
#include "physics/heat/shared.h"
#include "rigid/collider_table.h"
#include "rigid/moving_walls.h"

enum { EXTREMA, TABLE, SUMS, NODES, PORTS, LINK_LAYERS, HEATERS };
static const char *const block_names[HEAT_BUFFERS] = {"heat_extrema", "block_table", "heat_sums",
                                                      "heat_nodes",   "heat_ports",  "heat_links",
                                                      "heater_list"};

void heat_solver_init(system_state *system) {
    heat_solver *solver = (heat_solver *)system;
    solver->table_size = 256;
    for (int i = 0; i < HEAT_BUFFERS; i++) {
        solver->buffers[i] = world_buffer(system->world, "heat");
    }
}

void heat_solver_free(system_state *system) {
    for (int i = 0; i < HEAT_BUFFERS; i++) {
        buffer_release(&((heat_solver *)system)->buffers[i]);
    }
}

static double float_of(uint32_t bits) {
    return (union {
               uint32_t bits;
               float value;
           }){bits}
        .value;
}

/* ---- Kernels --------------------------------------------------------------------------------- */

/* A clamp or a plane cannot separate two particles: material continues through a clamp's face, and
 * there is none behind a plane. */
static bool has_collider(const world *world, bool must_separate) {
    FOR_EACH(const collider, each, &world->colliders) {
        if (each->role == ROLE_COLLIDER &&
            !(must_separate && (each->state.properties.keep_particles ||
                                each->region->shape->kind == SHAPE_PLANE))) {
            return true;
        }
    }
    return false;
}

static size_t layer_count(const world *world) {
    return has_collider(world, true) ? LAYERS : 1;
}

enum { DEFINES_SIZE = 128 };

static void write_defines(const world *world, char defines[DEFINES_SIZE]) {
    snprintf(defines, DEFINES_SIZE,
             "#define HEATERS %d\n#define COLLIDERS %d\n#define SIDES %d\n#define COOLS %d\n"
             "#define EXPLODES %d\n",
             world_parts(world, "heat")->count > 0, has_collider(world, false),
             layer_count(world) > 1, surfaces_cool(heat_settings_of(&world->settings)),
             (heat_features_in_use(&world->materials) & HEAT_EXPLODES) != 0);
}

void heat_request_kernels(const system_state *system) {
    static const char *const paths[] = {"physics/heat/gather.comp", "physics/heat/scatter.comp",
                                        "physics/heat/extrema.comp", "physics/heat/nodes.comp"};
    world *world = system->world;
    char defines[DEFINES_SIZE];
    if (!heat_is_on(world)) {
        return;
    }
    write_defines(world, defines);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        world_request(world, paths[i], defines);
    }
    if (layer_count(world) > 1) {
        world_request(world, "physics/heat/sides.comp", defines);
    }
}

static mpmrt_status find_kernel(const heat_solver *solver, const char *path, kernel **found) {
    world *world = solver->state.base.world;
    const heat_settings *heat = heat_settings_of(&world->settings);
    size_t heaters = solver->state.base.parts.count;
    char defines[DEFINES_SIZE];
    write_defines(world, defines);
    TRY(world_kernel(world, path, defines, found));
    for (int i = 0; i < HEAT_BUFFERS; i++) {
        kernel_offer_buffer(*found, block_names[i], &solver->buffers[i]);
    }
    kernel_set(*found, "table_mask", (double)(solver->table_size - 1));
    kernel_set(*found, "layer_size", (double)solver->layer_size);
    kernel_offer(*found, "heater_count", (double)heaters);
    kernel_offer(*found, "ambient_temperature", heat->ambient_temperature);
    kernel_offer(*found, "heat_transfer", heat->heat_transfer);
    kernel_offer(*found, "emissivity", heat->emissivity);
    return MPMRT_OK;
}

/* ---- Laying out the grid --------------------------------------------------------------------- */

static mpmrt_status extrema_pass(heat_solver *solver, heat_extrema *extrema) {
    world *world = solver->state.base.world;
    buffer *buffers = solver->buffers;
    kernel *kernel = NULL;
    TRY(buffer_reserve(&buffers[EXTREMA], sizeof *extrema));
    TRY(buffer_reserve(&buffers[TABLE], solver->table_size * sizeof(uint2)));
    TRY(heaters_upload(world, &buffers[HEATERS]));
    TRY(find_kernel(solver, "physics/heat/extrema.comp", &kernel));
    timer_mark(&world->timer, "heat", 1);
    buffer_clear(&buffers[EXTREMA]);
    buffer_clear(&buffers[TABLE]);
    kernel_run(kernel, world->particles.count);
    timer_pause(&world->timer);
    buffer_read(&buffers[EXTREMA], 0, sizeof *extrema, extrema);
    heaters_warn_of_unused_power(world, &buffers[HEATERS]);
    return MPMRT_OK;
}

static mpmrt_status sides_pass(heat_solver *solver) {
    world *world = solver->state.base.world;
    buffer *buffers = solver->buffers;
    kernel *kernel = NULL;
    TRY(buffer_reserve_ahead(&buffers[PORTS], LAYERS * solver->layer_size * sizeof(uint)));
    TRY(buffer_reserve_ahead(&buffers[LINK_LAYERS], world->particles.count * sizeof(uint2)));
    TRY(find_kernel(solver, "physics/heat/sides.comp", &kernel));
    timer_mark(&world->timer, "heat", 1);
    buffer_clear(&buffers[PORTS]);
    for (int round = 0; round <= LAYERS; round++) {
        kernel_set(kernel, "round_number", round);
        kernel_run(kernel, world->particles.count);
    }
    timer_pause(&world->timer);
    return MPMRT_OK;
}

/* Allocates the blocks around the particles, and waits for the GPU to read their extrema. */
static mpmrt_status lay_out_grid(heat_solver *solver, heat_extrema *extrema) {
    TRY(extrema_pass(solver, extrema));
    while (extrema->table_full || 2 * (size_t)extrema->blocks > solver->table_size) {
        solver->table_size *= 4;
        TRY(extrema_pass(solver, extrema));
    }
    solver->layer_size = (size_t)extrema->blocks * BLOCK_NODES;
    size_t layers = layer_count(solver->state.base.world);
    size_t nodes = layers * solver->layer_size;
    TRY(buffer_reserve_ahead(&solver->buffers[SUMS], nodes * PLANES * sizeof(uint)));
    TRY(buffer_reserve_ahead(&solver->buffers[NODES], nodes * sizeof(heat_node)));
    return layers > 1 ? sides_pass(solver) : MPMRT_OK;
}

/* ---- Stepping -------------------------------------------------------------------------------- */

static void set_walls(kernel *kernel, const world *world) {
    const settings *settings = &world->settings;
    double place[MAX_FACES];
    double temperature[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        double given = heat_settings_of(settings)->wall_temperature[face];
        place[face] = wall_place(world, face);
        temperature[face] = is_solid(settings->walls[face]) ? value_or(given, 0) : -1;
    }
    kernel_set_all(kernel, "wall_place", place);
    kernel_set_all(kernel, "wall_temperature", temperature);
}

/* The particles must not have moved since the grid was laid out. */
static mpmrt_status take_steps(heat_solver *solver, double top_conductance, substeps steps) {
    const double TOP_COUNTS = 0x1p27; /* of a node's conductance, in the integer sums */
    world *world = solver->state.base.world;
    size_t nodes = layer_count(world) * solver->layer_size;
    double scale = power_of_two_below(TOP_COUNTS / fmax(top_conductance, 1e-20));
    kernel *scatter = NULL;
    kernel *average = NULL;
    kernel *gather = NULL;
    TRY(find_kernel(solver, "physics/heat/scatter.comp", &scatter));
    TRY(find_kernel(solver, "physics/heat/nodes.comp", &average));
    TRY(find_kernel(solver, "physics/heat/gather.comp", &gather));
    kernel_set(scatter, "conductance_scale", scale);
    kernel_set(gather, "conductance_scale", scale);
    kernel_set(gather, "seconds", steps.dt);
    set_walls(gather, world);
    timer_mark(&world->timer, "heat", 1);
    for (int64_t step = 0; step < steps.count; step++) {
        kernel_run(scatter, world->particles.count);
        kernel_run(average, nodes);
        kernel_run(gather, world->particles.count);
    }
    timer_pause(&world->timer);
    return MPMRT_OK;
}

static mpmrt_status check_temperatures(world *world, const heat_extrema *extrema) {
    if (extrema->unsound_id) {
        char particle[PARTICLE_NAME_SIZE];
        name_particle(world, ~extrema->unsound_id, particle);
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "at t = %.9g s, the temperature of %s has left the range from %g to %g K",
                    world->time, particle, COLDEST, HOTTEST);
    }
    for (int is_warmer = 0; is_warmer < 2; is_warmer++) {
        if (extrema->stuck_material[is_warmer]) {
            preset_phases_warn(material_with_id(world, extrema->stuck_material[is_warmer]),
                               is_warmer);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status check_step_count(heat_solver *solver, double count) {
#define ADVICE "steps of its own to catch up; take less time, or a lower heat_speed or conductivity"
    errors *errors = solver->state.base.world->errors;
    if (count > 1e10) {
        return FAIL(errors, MPMRT_ERROR_SIMULATION, "heat would need %.3g " ADVICE, count);
    }
    if (count > 1e6 && !solver->has_warned_of_steps) {
        warn(errors, "heat needs %.3g million " ADVICE, count / 1e6);
        solver->has_warned_of_steps = true;
    }
    return MPMRT_OK;
}

mpmrt_status heat_conduct(heat_solver *solver, double *seconds) {
    enum { BATCH = 64 }; /* steps, after which the stable step is found again */
    world *world = solver->state.base.world;
    if (world->particles.count == 0) {
        *seconds = solver->top_speed = 0;
        solver->has_explosive = false;
        return MPMRT_OK;
    }
    TRY(preset_phases_add(world));
    TRY(world_refresh(world));
    TRY(colliders_load(world, (substeps){0}, false));
    world_rearrange(world);
    /* Heat moves nothing, so a held grid stays valid unless SPH particles freeze into MPM ones. */
    if (first_coupled_sph(world)) {
        world_end_hold(world);
    }
    for (;;) {
        heat_extrema extrema;
        TRY(lay_out_grid(solver, &extrema));
        TRY(check_temperatures(world, &extrema));
        solver->top_speed = float_of(extrema.speed);
        solver->has_explosive = extrema.has_explosive;
        double count = fmax(ceil(*seconds * float_of(extrema.step_rate)), 1);
        TRY(check_step_count(solver, count));
        TRY(take_steps(solver, float_of(extrema.conductance),
                       (substeps){*seconds / count, (int64_t)fmin(count, BATCH)}));
        if (count <= BATCH) {
            *seconds = 0;
            return gpu_check(world->gpu);
        }
        *seconds *= 1 - BATCH / count;
        TRY(check_interrupt(world->host));
    }
}
