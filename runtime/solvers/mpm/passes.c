#include "solvers/mpm/passes.h"

#include <string.h>

#include "constitutive/material_table.h"
#include "rigid/collider_table.h"
#include "rigid/moving_walls.h"
#include "scene/script_kernel_fusion.h"

_Static_assert((int)PLAN_INTERVAL <= (int)MAX_SEGMENT, "the status has room for each substep");

passes passes_of(pool *pool) {
    return (passes){pool->world, pool, world_buffer(pool->world, "scratch")};
}

/* A wall's lead node is the one that lies 0.5 to 1.5 cells inside it. */
static void set_walls(kernel *kernel, const world *world) {
    const settings *settings = &world->settings;
    double kind[MAX_FACES];
    double friction[MAX_FACES];
    double lead[MAX_FACES];
    double distance[MAX_FACES];
    double open[2][3];
    for (int face = 0; face < 2 * settings->dimension; face++) {
        double end = settings->lattice.end[face / 2];
        wall wall = standing_wall(world, face);
        kind[face] = is_solid(wall) ? wall.kind : WALL_OPEN;
        friction[face] = wall.friction;
        lead[face] = face % 2 ? floor(end - 0.5) : settings->lattice.margin + 1;
        distance[face] = face % 2 ? end - lead[face] : 1;
        open[face % 2][face / 2] = wall.kind == WALL_OPEN;
    }
    kernel_offer_all(kernel, "wall_kind", kind);
    kernel_offer_all(kernel, "wall_friction", friction);
    kernel_offer_all(kernel, "wall_lead", lead);
    kernel_offer_all(kernel, "wall_distance", distance);
    kernel_offer_all(kernel, "open_low", open[0]);
    kernel_offer_all(kernel, "open_high", open[1]);
}

void passes_choose_variant(passes *passes) {
    write_defines(passes->world, &passes->scales, passes->accelerations != NULL, passes->defines);
}

bool passes_suit_scene(const passes *passes) {
    char defines[DEFINES_SIZE];
    write_defines(passes->world, &passes->scales, passes->accelerations != NULL, defines);
    return strcmp(defines, passes->defines) == 0;
}

mpmrt_status passes_kernel(const passes *passes, const char *path, kernel **found) {
    const scales *scales = &passes->scales;
    const settings *settings = &passes->world->settings;
    TRY(pool_kernel(passes->pool, path, passes->defines, found));
    kernel *kernel = *found;
    kernel_offer_buffer(kernel, "step_status", &passes->status);
    kernel_offer(kernel, "mass_scale", scales->mass);
    kernel_offer(kernel, "volume_scale", scales->volume);
    kernel_offer(kernel, "velocity_scale", scales->velocity);
    kernel_offer(kernel, "fine_scale", scales->fine);
    kernel_offer(kernel, "strain_scale", scales->strain);
    kernel_offer(kernel, "least_bulk", scales->least_bulk);
    kernel_offer(kernel, "speed_limit", scales->speed_limit);
    kernel_offer(kernel, "top_tension", scales->liquids.top_tension);
    kernel_offer(kernel, "top_density", scales->liquids.top_density);
    kernel_offer(kernel, "count_limit", scales->count_limit);
    kernel_offer(kernel, "tally_scale", units_of(scales, passes->dt, settings->dx).speed);
    kernel_offer(kernel, "cells_per_speed", passes->dt / settings->dx);
    kernel_offer(kernel, "step_share", fmax(passes->dt / passes->planned_dt, 1e-12));
    set_walls(kernel, passes->world);
    return MPMRT_OK;
}

typedef struct substep_kernel {
    kernel **kernel;
    const char *path;
    bool is_needed;
} substep_kernel;

typedef struct substep_kernels {
    substep_kernel all[8];
} substep_kernels;

/* Those that are slowest to compile come first. */
static substep_kernels kernels_of(passes *passes) {
    const world *world = passes->world;
    return (substep_kernels){{
        {&passes->contact, "solvers/mpm/contact/contact.comp", world->colliders.count > 0},
        {&passes->g2p2g, "solvers/mpm/g2p2g.comp", true},
        {&passes->grid, "solvers/mpm/grid.comp", true},
        {&passes->sides, "solvers/mpm/contact/sides.comp", colliders_have_thin(world)},
        {&passes->separate, "solvers/mpm/grid/separate.comp", world->separate.count > 0},
        {&passes->shift, "solvers/mpm/particle/shift.comp", shifts_liquids(world)},
        {&passes->capillary, "solvers/mpm/grid/capillary.comp", passes->scales.liquids.has_tension},
        {&passes->channel, "solvers/mpm/script/channel.comp",
         !passes->accelerations && fused_count(world, TO_CHANNEL) > 0},
    }};
}

static mpmrt_status find_kernels(passes *passes) {
    substep_kernels kernels = kernels_of(passes);
    for (substep_kernel *each = kernels.all; each < kernels.all + COUNT_OF(kernels.all); each++) {
        *each->kernel = NULL;
        TRY(each->is_needed ? passes_kernel(passes, each->path, each->kernel) : MPMRT_OK);
    }
    return MPMRT_OK;
}

void passes_request(world *world, const scales *scales) {
    passes expected = {world, .scales = *scales};
    passes_choose_variant(&expected);
    substep_kernels kernels = kernels_of(&expected);
    for (substep_kernel *each = kernels.all; each < kernels.all + COUNT_OF(kernels.all); each++) {
        if (each->is_needed) {
            world_request(world, each->path, expected.defines);
        }
    }
    if (world->colliders.count > 0) {
        world_request(world, "solvers/mpm/contact/near.comp", expected.defines);
    }
    if (scales->holds) {
        world_request(world, "solvers/mpm/grid/held_grid.comp", expected.defines);
    }
}

/* A bundle of small jobs takes longer than one job, so bundles pay only if jobs must queue. A CPU
 * gets spare groups, which even out the load between its cores. */
static void share_out_jobs(passes *passes) {
    const pool *pool = passes->pool;
    size_t jobs = pool_job_count(pool);
    size_t per_bundle = jobs > JOBS_AT_ONCE ? jobs_per_bundle(pool->world, &passes->scales) : 0;
    size_t bundles = per_bundle ? (pool->counts.small_jobs + per_bundle - 1) / per_bundle : 0;
    size_t singles = per_bundle ? pool->counts.large_jobs : jobs;
    size_t spare = pool->world->gpu->has_cpu_shaders ? jobs / 2 : 0;
    passes->g2p2g_groups = singles + bundles + spare;
    kernel_set(passes->g2p2g, "single_count", (double)singles);
    kernel_set(passes->g2p2g, "bundle_count", (double)bundles);
    kernel_set(passes->g2p2g, "bundle_spacing",
               bundles ? ilogb(1 + (double)singles / (double)bundles) : 0);
}

mpmrt_status passes_resume(passes *passes) {
    const settings *settings = &passes->world->settings;
    double dt = passes->dt;
    TRY(find_kernels(passes));
    if (passes->separate) {
        kernel_set(passes->separate, "field_count", passes->world->separate.count + 1);
        kernel_set_all(passes->separate, "field_friction", passes->world->separate.friction);
    }
    if (passes->accelerations) {
        kernel_bind(passes->g2p2g, "solver_values", passes->accelerations);
    }
    if (passes->channel) {
        kernel_set(passes->channel, "dt", dt);
    }
    kernel_offer(passes->grid, "dt", dt);
    kernel_offer(passes->g2p2g, "may_hold", passes->may_hold);
    share_out_jobs(passes);
    materials_set_only_row(passes->world, passes->g2p2g);
    kernel_set(passes->g2p2g, "dt", dt);
    kernel_set(passes->g2p2g, "courant_limit", courant_limit(settings));
    kernel_set(passes->g2p2g, "unlisted_speed", passes->unlisted_speed);
    kernel_set(passes->g2p2g, "least_viscosity", passes->scales.liquids.least_viscosity);
    kernel_set_all(passes->g2p2g, "gravity", settings->gravity.at);
    kernel_set(passes->g2p2g, "flow_sound", passes->flow_sound);
    kernel_set(passes->g2p2g, "wave_damping", passes->wave_damping);
    kernel_set(passes->g2p2g, "flip", settings->flip);
    kernel_set_all(passes->g2p2g, "separation",
                   (double[]){settings->separation_min, settings->separation_max});
    kernel_set_all(passes->grid, "gravity_gain", vector_scale(settings->gravity, dt).at);
    kernel_set(passes->grid, "damping_loss", -expm1(-settings->damping * dt));
    return MPMRT_OK;
}

/* Packs the grid into the world's held grid, or loads it from there. */
static mpmrt_status run_held_grid(const passes *passes, bool loading) {
    const held_grid *held = &passes->world->held;
    kernel *kernel = NULL;
    TRY(passes_kernel(passes, "solvers/mpm/grid/held_grid.comp", &kernel));
    kernel_bind(kernel, "held_blocks", &held->blocks);
    kernel_set(kernel, "held_count", (double)held->count);
    kernel_set(kernel, "loading", loading);
    kernel_set(kernel, "plane_set", passes->plane_set);
    if (loading && colliders_have_thin(passes->world)) { /* new blocks have no planes */
        kernel_set(kernel, "clearing", true);
        kernel_run_groups(kernel, passes->pool->counts.blocks);
    }
    kernel_set(kernel, "clearing", false);
    kernel_run_groups(kernel, held->count);
    return MPMRT_OK;
}

static size_t held_words(const world *world) {
    return held_block_words(world->settings.dimension, colliders_have_thin(world));
}

/* Plans each substep's part in the hold, and puts a held grid back on the nodes. */
static mpmrt_status resume_hold(passes *passes, const plan *plan, substeps segment) {
    world *world = passes->world;
    held_grid *held = &world->held;
    hold hold = held->hold;
    passes->may_hold = plan->hold_time > 0 && world->steps >= passes->unheld_until;
    hold.goes_on &= plan->hold_time > 0 && held->count > 0 && held->words == held_words(world);
    for (int64_t substep = 0; substep <= segment.count; substep++) {
        passes->holds[substep] = hold;
        passes->steps[substep] =
            hold_advance(&hold, passes->may_hold ? plan->hold_time : 0, segment.dt);
    }
    bool must_load = !passes->steps[0].transfers && !passes->pool->has_velocities;
    return must_load ? run_held_grid(passes, true) : MPMRT_OK;
}

mpmrt_status passes_keep_hold(const passes *passes, int64_t count) {
    world *world = passes->world;
    held_grid *held = &world->held;
    world_end_hold(world); /* a valid state too, in case there is no memory for the grid */
    if (passes->holds[count].goes_on) {
        held->count = passes->pool->counts.blocks;
        held->words = held_words(world);
        TRY(buffer_reserve(&held->blocks,
                           passes->pool->block_capacity * held->words * sizeof(uint32_t)));
        TRY(run_held_grid(passes, false));
    }
    held->hold = passes->holds[count];
    return MPMRT_OK;
}

mpmrt_status passes_begin(passes *passes, plan *plan, substeps segment, unsigned parts) {
    pool *pool = passes->pool;
    world *world = passes->world;
    const settings *settings = &world->settings;
    if (!plan->has_scales) {
        scales_choose(plan, world, pool->counts.crowding);
    }
    passes->scales = plan->scales;
    if (!pool->has_velocities) { /* otherwise passes_suit_scene has vouched for them */
        passes_choose_variant(passes);
    }
    double seconds = segment.dt * (double)segment.count;
    passes->dt = segment.dt;
    passes->planned_dt = plan->dt;
    passes->wave_damping = wave_damping(plan->hold_time, &plan->extrema, settings);
    passes->flow_sound = flow_sound_speed(plan->hold_time, settings);
    passes->particle_drift =
        fmax(1.25 * plan_top_speed(plan, settings) * seconds / settings->dx, 0.5);
    passes->unlisted_speed = passes->particle_drift * settings->dx / seconds;
    passes->particle_drift +=
        shifts_liquids(world) * MAX_SHIFT * ceil((double)segment.count / SHIFT_INTERVAL);
    TRY(pool_reserve_nodes(pool, sum_planes(world, &plan->scales),
                           node_vectors(world, &plan->scales)));
    TRY(status_clear(&passes->status));
    if (world->sph_has_stepped) {
        colliders_convert_held(world, passes_impulse_unit(passes));
    }
    TRY(colliders_load(world, segment, world->sph_has_stepped));
    TRY(resume_hold(passes, plan, segment));
    TRY(passes_list_visits(passes, parts));
    return passes_resume(passes);
}

mpmrt_status passes_list_visits(passes *passes, unsigned parts) {
    const pool *pool = passes->pool;
    kernel *kernel = NULL;
    if (pool->world->colliders.count == 0) {
        return MPMRT_OK;
    }
    TRY(passes_kernel(passes, "solvers/mpm/contact/near.comp", &kernel));
    buffer_fill(&pool->buffers[VISIT_LIST], 0, sizeof passes->visits, 0);
    kernel_set(kernel, "particle_drift", passes->particle_drift);
    kernel_set(kernel, "parts", parts);
    kernel_run_groups(kernel, pool_job_count(pool) + pool->counts.blocks);
    buffer_read(&pool->buffers[VISIT_LIST], 0, sizeof passes->visits, &passes->visits);
    return MPMRT_OK;
}

double passes_impulse_unit(const passes *passes) {
    const settings *settings = &passes->world->settings;
    return impulse_unit_of(units_of(&passes->scales, passes->dt, settings->dx), settings);
}
