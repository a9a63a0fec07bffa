#include "physics/heat/passes.h"

#include <stdio.h>

#include "base/power.h"
#include "physics/heat/heater.h"
#include "physics/heat/thermal.h"
#include "rigid/moving_walls.h"

/* As in physics/heat/grid.glsl. */
enum { BLOCK_NODES = 64, LAYERS = 3, SUM_WORDS = 6, NODE_WORDS = 4, WORD = 4 };
static const double CONDUCTANCE_COUNTS = 0x1p27;

static const char *const blocks[HEAT_BUFFERS] = {"heat_survey", "block_table", "heat_sums",
                                                 "heat_nodes",  "heat_ports",  "heat_links",
                                                 "heater_list"};

void heat_grid_init(heat_grid *grid, world *world) {
    *grid = (heat_grid){world, .table_size = 256};
    for (int i = 0; i < HEAT_BUFFERS; i++) {
        grid->buffers[i] = buffer_named(world->gpu, &world->memory, "heat");
    }
}

void heat_grid_free(heat_grid *grid) {
    for (int i = 0; i < HEAT_BUFFERS; i++) {
        buffer_release(&grid->buffers[i]);
    }
}

/* ---- Kernels --------------------------------------------------------------------------------- */

static bool is_collider(const collider *collider) {
    return collider->role == ROLE_COLLIDER;
}

/* Material goes on through a clamp's face, and a plane has none behind it. */
static bool may_part_material(const collider *collider) {
    return is_collider(collider) && !collider->state.properties.keep_particles &&
           collider->region->shape->kind != SHAPE_PLANE;
}

static bool has_collider(const world *world, bool (*is_wanted)(const collider *)) {
    for (size_t i = 0; i < world->colliders.count; i++) {
        if (is_wanted(world->colliders.items[i])) {
            return true;
        }
    }
    return false;
}

static size_t layers_in(const world *world) {
    return has_collider(world, may_part_material) ? LAYERS : 1;
}

static void set_walls(kernel *kernel, const world *world) {
    const settings *settings = &world->settings;
    double place[MAX_FACES];
    double temperature[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        place[face] = wall_place(world, face);
        temperature[face] = is_solid(settings->walls[face])
                                ? value_or(heat_settings_of(settings)->wall_temperature[face], 0)
                                : -1;
    }
    kernel_set_all(kernel, "wall_place", place);
    kernel_set_all(kernel, "wall_temperature", temperature);
}

static mpmrt_status find_kernel(const heat_grid *grid, const char *path, kernel **found) {
    world *world = grid->world;
    const settings *settings = &world->settings;
    char defines[128];
    snprintf(defines, sizeof defines,
             "#define HEATERS %d\n#define COLLIDERS %d\n#define SIDES %d\n#define COOLS %d\n"
             "#define EXPLODES %d\n",
             world_parts(world, "heat")->count > 0, has_collider(world, is_collider),
             layers_in(world) > 1, meets_surroundings(settings),
             materials_have(world, is_explosive));
    TRY(world_kernel(world, path, defines, found));
    kernel *kernel = *found;
    for (int i = 0; i < HEAT_BUFFERS; i++) {
        kernel_bind(kernel, blocks[i], &grid->buffers[i]);
    }
    kernel_set(kernel, "table_mask", (double)(grid->table_size - 1));
    kernel_set(kernel, "heater_count", (double)world_parts(world, "heat")->count);
    kernel_set(kernel, "ambient_temperature", heat_settings_of(settings)->ambient_temperature);
    kernel_set(kernel, "heat_transfer", heat_settings_of(settings)->heat_transfer);
    kernel_set(kernel, "emissivity", heat_settings_of(settings)->emissivity);
    set_walls(kernel, world);
    return MPMRT_OK;
}

/* ---- Surveying ------------------------------------------------------------------------------- */

static mpmrt_status try_extrema(heat_grid *grid, const double range[2], heat_extrema *extrema) {
    world *world = grid->world;
    buffer *buffers = grid->buffers;
    kernel *kernel = NULL;
    TRY(buffer_reserve(&buffers[HEAT_SURVEY], sizeof *extrema));
    TRY(buffer_reserve(&buffers[HEAT_TABLE], grid->table_size * 2 * WORD));
    TRY(heaters_upload(world, &buffers[HEATER_LIST]));
    TRY(find_kernel(grid, "physics/heat/survey.comp", &kernel));
    timer_mark(&world->timer, "heat", 1);
    buffer_clear(&buffers[HEAT_SURVEY]);
    buffer_clear(&buffers[HEAT_TABLE]);
    kernel_set_all(kernel, "sound_range", range);
    kernel_run(kernel, world->particles.count);
    timer_pause(&world->timer);
    buffer_read(&buffers[HEAT_SURVEY], 0, sizeof *extrema, extrema);
    heaters_check_claims(world, &buffers[HEATER_LIST]);
    timer_collect(&world->timer);
    return MPMRT_OK;
}

static mpmrt_status choose_sides(heat_grid *grid, size_t layer_size) {
    world *world = grid->world;
    kernel *kernel = NULL;
    TRY(buffer_reserve_ahead(&grid->buffers[HEAT_PORTS], LAYERS * layer_size * WORD));
    TRY(buffer_reserve_ahead(&grid->buffers[HEAT_LINKS], world->particles.count * 2 * WORD));
    TRY(find_kernel(grid, "physics/heat/sides.comp", &kernel));
    timer_mark(&world->timer, "heat", 1);
    buffer_clear(&grid->buffers[HEAT_PORTS]);
    kernel_set(kernel, "layer_size", (double)layer_size);
    for (int round = 0; round <= LAYERS; round++) {
        kernel_set(kernel, "round_number", round);
        kernel_run(kernel, world->particles.count);
    }
    timer_pause(&world->timer);
    return MPMRT_OK;
}

mpmrt_status heat_grid_extrema(heat_grid *grid, const double range[2], heat_extrema *extrema) {
    TRY(try_extrema(grid, range, extrema));
    while (extrema->table_full || 2 * (size_t)extrema->blocks > grid->table_size) {
        grid->table_size *= 4;
        TRY(try_extrema(grid, range, extrema));
    }
    size_t layer_size = (size_t)extrema->blocks * BLOCK_NODES;
    size_t layers = layers_in(grid->world);
    TRY(buffer_reserve_ahead(&grid->buffers[HEAT_SUMS], layers * layer_size * SUM_WORDS * WORD));
    TRY(buffer_reserve_ahead(&grid->buffers[HEAT_NODES], layers * layer_size * NODE_WORDS * WORD));
    return layers > 1 ? choose_sides(grid, layer_size) : MPMRT_OK;
}

/* ---- Stepping -------------------------------------------------------------------------------- */

mpmrt_status heat_grid_step(heat_grid *grid, const heat_extrema *extrema, substeps steps) {
    world *world = grid->world;
    size_t layer_size = (size_t)extrema->blocks * BLOCK_NODES;
    const struct {
        const char *path;
        size_t threads;
    } passes[] = {{"physics/heat/scatter.comp", world->particles.count},
                  {"physics/heat/nodes.comp", layers_in(world) * layer_size},
                  {"physics/heat/gather.comp", world->particles.count}};
    kernel *kernels[COUNT_OF(passes)];
    double scale = power_of_two_below(CONDUCTANCE_COUNTS / fmax(extrema->conductance, 1e-20));
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        TRY(find_kernel(grid, passes[i].path, &kernels[i]));
        kernel_set(kernels[i], "conductance_scale", scale);
        kernel_set(kernels[i], "layer_size", (double)layer_size);
        kernel_set(kernels[i], "seconds", steps.dt);
    }
    timer_mark(&world->timer, "heat", 1);
    for (int64_t step = 0; step < steps.count; step++) {
        for (size_t i = 0; i < COUNT_OF(passes); i++) {
            kernel_run(kernels[i], passes[i].threads);
        }
    }
    timer_pause(&world->timer);
    return MPMRT_OK;
}
