#include "solvers/mpm/passes.h"

#include <stdio.h>
#include <string.h>

#include "sim/material.h"

enum { DEFINES_SIZE = 1024 };

static bool corrects_volume(const world *world) {
    for (size_t i = 0; world->settings.volume_correction && i < world->materials.count; i++) {
        const material *material = world->materials.items[i];
        if (material->used && material->model->is_liquid) {
            return true;
        }
    }
    return false;
}

static bool has_open_wall(const settings *settings) {
    for (int face = 0; face < 2 * settings->dimension; face++) {
        if (settings->walls[face].kind == WALL_OPEN) {
            return true;
        }
    }
    return false;
}

/* A liquid's tile is so large that few groups fit on a multiprocessor, so each had better be large
 * too. Solids have too many registers for that. */
static int group_size(const world *world) {
    if (world->settings.group_size) {
        return (int)world->settings.group_size;
    }
    if (world->gpu->software) {
        return 64;
    }
    bool only_liquid = corrects_volume(world) && !layout_has(&world->particles.layout, "strain_x");
    return world->settings.dimension == 3 && only_liquid ? 512 : 256;
}

static void write_defines(const world *world, const scales *scales, char defines[DEFINES_SIZE]) {
    snprintf(defines, DEFINES_SIZE,
             "#define GROUP_SIZE %d\n#define CORRECT_VOLUME %d\n#define OPEN_WALLS %d\n"
             "#define WIDE_SUMS %d\n#define VOLUME_CHANNEL %d\n",
             group_size(world), corrects_volume(world), has_open_wall(&world->settings),
             scales->wide, scales->volume_channel);
}

static void set_scales(kernel *kernel, const scales *scales) {
    kernel_set(kernel, "mass_scale", scales->mass);
    kernel_set(kernel, "volume_scale", scales->volume);
    kernel_set(kernel, "velocity_scale", scales->velocity);
    kernel_set(kernel, "fine_scale", scales->fine);
    kernel_set(kernel, "speed_limit", scales->speed_limit);
    kernel_set(kernel, "count_limit", scales->count_limit);
}

/* mpm/walls.glsl says what a wall's lead is. */
static void set_walls(const passes *passes, const settings *settings) {
    double kind[MAX_FACES];
    double friction[MAX_FACES];
    double lead[MAX_FACES];
    double distance[MAX_FACES];
    double open[2][3];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        double end = settings->lattice.end[face / 2];
        kind[face] = settings->walls[face].kind;
        friction[face] = settings->walls[face].friction;
        lead[face] = face % 2 ? floor(end - 0.5) : settings->lattice.margin + 1;
        distance[face] = face % 2 ? end - lead[face] : 1;
        open[face % 2][face / 2] = settings->walls[face].kind == WALL_OPEN;
    }
    kernel_set_all(passes->grid, "wall_kind", kind);
    kernel_set_all(passes->grid, "wall_friction", friction);
    kernel_set_all(passes->grid, "wall_lead", lead);
    kernel_set_all(passes->grid, "wall_distance", distance);
    kernel_set_all(passes->particles, "open_low", open[0]);
    kernel_set_all(passes->particles, "open_high", open[1]);
}

mpmrt_status passes_prepare(passes *passes, const scales *scales, double dt) {
    pool *pool = passes->pool;
    const settings *settings = &pool->world->settings;
    char defines[DEFINES_SIZE];
    write_defines(pool->world, scales, defines);
    int channels = settings->dimension + 1 + scales->volume_channel;
    TRY(pool_reserve_nodes(pool, scales->wide ? 2 * channels : channels));
    TRY(buffer_reserve(&passes->status, sizeof(step_status)));
    TRY(pool_kernel(pool, "mpm/particles.comp", defines, &passes->particles));
    TRY(pool_kernel(pool, "mpm/grid.comp", defines, &passes->grid));

    set_scales(passes->particles, scales);
    set_scales(passes->grid, scales);
    set_walls(passes, settings);
    kernel_bind(passes->particles, "step_status", &passes->status);
    kernel_set(passes->particles, "dt", dt);
    kernel_set(passes->particles, "courant_limit", courant_limit(settings));
    kernel_set(passes->particles, "cells_per_speed", dt / settings->dx);
    kernel_set_all(passes->grid, "gravity_gain", vector_scale(settings->gravity, dt).at);
    kernel_set(passes->grid, "damping_loss", -expm1(-settings->damping * dt));

    step_status clear = {.failure = UINT32_MAX};
    memset(clear.culprits, 0xff, sizeof clear.culprits);
    buffer_write(&passes->status, 0, sizeof clear, &clear);
    return MPMRT_OK;
}

void pass_particles(const passes *passes, int64_t substep, bool gathering, bool scattering) {
    kernel_set(passes->particles, "substep", (double)substep);
    kernel_set(passes->particles, "gathering", gathering);
    kernel_set(passes->particles, "scattering", scattering);
    kernel_run_groups(passes->particles, passes->pool->counts.jobs);
}

void pass_grid(const passes *passes) {
    kernel_run_groups(passes->grid, passes->pool->counts.blocks);
}

step_status passes_status(const passes *passes) {
    step_status status;
    buffer_read(&passes->status, 0, sizeof status, &status);
    return status;
}

mpmrt_status smooth_pressure(pool *pool) {
    world *world = pool->world;
    survey survey;
    kernel *kernel = NULL;
    char defines[DEFINES_SIZE];
    write_defines(world, &(scales){0}, defines);
    TRY(survey_take(world, &survey));
    TRY(pool_sort(pool));
    TRY(pool_reserve_nodes(pool, world->settings.dimension + 1));
    TRY(pool_kernel(pool, "mpm/smooth_pressure.comp", defines, &kernel));

    /* A node's weights over the 4^d cells that can reach it add up to less than 8. */
    double most_share = 8.0 * pool->counts.crowding * survey.all.share;
    kernel_bind(kernel, "solver_values", &pool->buffers[PARTICLE_RANKS]);
    kernel_set(kernel, "share_scale", 0x1p30 / most_share);
    kernel_set(kernel, "top_pressure", survey.all.pressure > 0 ? survey.all.pressure : 1);
    for (int depositing = 1; depositing >= 0; depositing--) {
        kernel_set(kernel, "depositing", depositing);
        kernel_run_groups(kernel, pool->counts.jobs);
    }
    buffer_clear(&pool->buffers[GRID_SUMS]);
    return MPMRT_OK;
}
