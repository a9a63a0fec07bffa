#include "solvers/heat/passes.h"

#include <stdio.h>

#include "base/power.h"
#include "sim/heater.h"
#include "sim/moving_walls.h"
#include "sim/thermal.h"

/* As in heat/grid.glsl. */
enum { BLOCK_NODES = 64, SUM_WORDS = 6, NODE_WORDS = 4, WORD = 4 };
static const double CONDUCTANCE_COUNTS = 0x1p27;

static const char *const blocks[HEAT_BUFFERS] = {"heat_survey", "block_table", "heat_sums",
                                                 "heat_nodes", "heater_list"};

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

/* Without a temperature, a collider matters only by what it covers. */
static bool meets_colliders(const world *world) {
    bool meets = false;
    for (size_t i = 0; i < world->colliders.count; i++) {
        const collider *collider = world->colliders.items[i];
        meets |= collider->role == ROLE_COLLIDER &&
                 (collider->state.traits.temperature > 0 || meets_surroundings(&world->settings));
    }
    return meets;
}

static void set_walls(kernel *kernel, const world *world) {
    const settings *settings = &world->settings;
    double place[MAX_FACES];
    double temperature[MAX_FACES];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        place[face] = wall_place(world, face);
        temperature[face] =
            is_solid(settings->walls[face]) ? value_or(settings->wall_temperature[face], 0) : -1;
    }
    kernel_set_all(kernel, "wall_place", place);
    kernel_set_all(kernel, "wall_temperature", temperature);
}

static mpmrt_status find_kernel(const heat_grid *grid, const char *path, kernel **found) {
    world *world = grid->world;
    const settings *settings = &world->settings;
    char defines[128];
    snprintf(defines, sizeof defines,
             "#define HEATERS %d\n#define COLLIDERS %d\n#define COOLS %d\n#define EXPLODES %d\n",
             world->heaters.count > 0, meets_colliders(world), meets_surroundings(settings),
             materials_have(world, is_explosive));
    TRY(world_kernel(world, path, defines, found));
    kernel *kernel = *found;
    for (int i = 0; i < HEAT_BUFFERS; i++) {
        kernel_bind(kernel, blocks[i], &grid->buffers[i]);
    }
    kernel_set(kernel, "table_mask", (double)(grid->table_size - 1));
    kernel_set(kernel, "heater_count", (double)world->heaters.count);
    kernel_set(kernel, "ambient_temperature", settings->ambient_temperature);
    kernel_set(kernel, "heat_transfer", settings->heat_transfer);
    kernel_set(kernel, "emissivity", settings->emissivity);
    set_walls(kernel, world);
    return MPMRT_OK;
}

/* ---- Surveying ------------------------------------------------------------------------------- */

static mpmrt_status try_survey(heat_grid *grid, const double range[2], heat_survey *survey) {
    world *world = grid->world;
    buffer *buffers = grid->buffers;
    kernel *kernel = NULL;
    TRY(buffer_reserve(&buffers[HEAT_SURVEY], sizeof *survey));
    TRY(buffer_reserve(&buffers[HEAT_TABLE], grid->table_size * 2 * WORD));
    TRY(heaters_upload(world, &buffers[HEATER_LIST]));
    TRY(find_kernel(grid, "heat/survey.comp", &kernel));
    timer_mark(&world->timer, "heat", 1);
    buffer_clear(&buffers[HEAT_SURVEY]);
    buffer_clear(&buffers[HEAT_TABLE]);
    kernel_set_all(kernel, "sound_range", range);
    kernel_run(kernel, world->particles.count);
    timer_pause(&world->timer);
    buffer_read(&buffers[HEAT_SURVEY], 0, sizeof *survey, survey);
    timer_collect(&world->timer);
    return MPMRT_OK;
}

mpmrt_status heat_grid_survey(heat_grid *grid, const double range[2], heat_survey *survey) {
    TRY(try_survey(grid, range, survey));
    while (survey->table_full || 2 * (size_t)survey->blocks > grid->table_size) {
        grid->table_size *= 4;
        TRY(try_survey(grid, range, survey));
    }
    size_t words = (size_t)survey->blocks * BLOCK_NODES * WORD;
    TRY(buffer_reserve_ahead(&grid->buffers[HEAT_SUMS], SUM_WORDS * words));
    return buffer_reserve_ahead(&grid->buffers[HEAT_NODES], NODE_WORDS * words);
}

/* ---- Stepping -------------------------------------------------------------------------------- */

mpmrt_status heat_grid_step(heat_grid *grid, const heat_survey *survey, stretch steps) {
    world *world = grid->world;
    const struct {
        const char *path;
        size_t threads;
    } passes[] = {{"heat/scatter.comp", world->particles.count},
                  {"heat/nodes.comp", (size_t)survey->blocks * BLOCK_NODES},
                  {"heat/gather.comp", world->particles.count}};
    kernel *kernels[COUNT_OF(passes)];
    double scale = power_of_two_below(CONDUCTANCE_COUNTS / fmax(survey->conductance, 1e-20));
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        TRY(find_kernel(grid, passes[i].path, &kernels[i]));
        kernel_set(kernels[i], "conductance_scale", scale);
        kernel_set(kernels[i], "block_count", survey->blocks);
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
