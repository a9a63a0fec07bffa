#include "solvers/mpm/passes.h"

#include "base/dither.h"
#include "constitutive/material_table.h"
#include "rigid/moving_walls.h"
#include "solvers/mpm/variant.h"

static const double MOST_SHIFT = 0.15; /* as in solvers/mpm/shift.comp */

/* solvers/mpm/walls.glsl says what a wall's lead is. */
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
    kernel_set_all(kernel, "wall_kind", kind);
    kernel_set_all(kernel, "wall_friction", friction);
    kernel_set_all(kernel, "wall_lead", lead);
    kernel_set_all(kernel, "wall_distance", distance);
    kernel_set_all(kernel, "open_low", open[0]);
    kernel_set_all(kernel, "open_high", open[1]);
}

static mpmrt_status find_kernel(const passes *passes, const char *path, kernel **found) {
    const scales *scales = &passes->scales;
    const settings *settings = &passes->pool->world->settings;
    char defines[DEFINES_SIZE];
    write_defines(passes->pool->world, scales, passes->accelerations != NULL, defines);
    TRY(pool_kernel(passes->pool, path, defines, found));
    kernel *kernel = *found;
    kernel_bind(kernel, "step_status", &passes->status);
    kernel_set(kernel, "mass_scale", scales->mass);
    kernel_set(kernel, "volume_scale", scales->volume);
    kernel_set(kernel, "velocity_scale", scales->velocity);
    kernel_set(kernel, "fine_scale", scales->fine);
    kernel_set(kernel, "strain_scale", scales->strain);
    kernel_set(kernel, "least_bulk", scales->least_bulk);
    kernel_set(kernel, "speed_limit", scales->speed_limit);
    kernel_set(kernel, "top_tension", scales->liquids.top_tension);
    kernel_set(kernel, "top_density", scales->liquids.top_density);
    kernel_set(kernel, "count_limit", scales->count_limit);
    kernel_set(kernel, "tally_scale", units_of(scales, passes->dt, settings->dx).speed);
    kernel_set(kernel, "cells_per_speed", passes->dt / settings->dx);
    kernel_set(kernel, "step_share", fmax(passes->dt / passes->planned_dt, 1e-12));
    set_walls(kernel, passes->pool->world);
    return MPMRT_OK;
}

static mpmrt_status find_contact_kernels(passes *passes) {
    const world *world = passes->pool->world;
    passes->contact = passes->sides = passes->separate = NULL;
    if (world->colliders.count > 0) {
        TRY(find_kernel(passes, "solvers/mpm/contact.comp", &passes->contact));
    }
    if (colliders_have_thin(world)) {
        TRY(find_kernel(passes, "solvers/mpm/sides.comp", &passes->sides));
    }
    if (world->separate.count > 0) {
        TRY(find_kernel(passes, "solvers/mpm/separate.comp", &passes->separate));
        kernel_set(passes->separate, "field_count", world->separate.count + 1);
        kernel_set_all(passes->separate, "field_friction", world->separate.friction);
    }
    return MPMRT_OK;
}

passes passes_of(pool *pool) {
    return (passes){pool, buffer_named(pool->world->gpu, &pool->world->memory, "scratch")};
}

/* As in solvers/mpm/job_queue.glsl. A bundle takes longer than one job, so it pays only if jobs
 * queue. */
static void share_out_jobs(passes *passes) {
    const pool *pool = passes->pool;
    size_t jobs = pool_job_count(pool);
    size_t per_bundle = jobs > JOBS_AT_ONCE ? jobs_per_bundle(pool->world, &passes->scales) : 0;
    size_t bundles = per_bundle ? (pool->counts.small_jobs + per_bundle - 1) / per_bundle : 0;
    size_t singles = per_bundle ? pool->counts.large_jobs : jobs;
    size_t spare = pool->world->gpu->has_cpu_shaders ? jobs / 2 : 0;
    passes->particle_groups = singles + bundles + spare;
    kernel_set(passes->particles, "single_count", (double)singles);
    kernel_set(passes->particles, "bundle_count", (double)bundles);
    kernel_set(passes->particles, "bundle_spacing",
               bundles ? ilogb(1 + (double)singles / (double)bundles) : 0);
}

mpmrt_status passes_resume(passes *passes) {
    const settings *settings = &passes->pool->world->settings;
    double dt = passes->dt;
    TRY(find_kernel(passes, "solvers/mpm/particles.comp", &passes->particles));
    TRY(find_kernel(passes, "solvers/mpm/grid.comp", &passes->grid));
    TRY(find_contact_kernels(passes));
    passes->capillary = passes->shift = NULL;
    if (shifts_liquids(passes->pool->world)) {
        TRY(find_kernel(passes, "solvers/mpm/shift.comp", &passes->shift));
    }
    if (passes->scales.liquids.has_tension) {
        TRY(find_kernel(passes, "solvers/mpm/capillary.comp", &passes->capillary));
    }
    if (passes->accelerations) {
        kernel_bind(passes->particles, "solver_values", passes->accelerations);
    }
    share_out_jobs(passes);
    materials_set_only_row(passes->pool->world, passes->particles);
    kernel_set(passes->particles, "dt", dt);
    kernel_set(passes->particles, "courant_limit", courant_limit(settings));
    kernel_set(passes->particles, "unlisted_speed", passes->unlisted_speed);
    kernel_set(passes->particles, "least_viscosity", passes->scales.liquids.least_viscosity);
    kernel_set_all(passes->particles, "gravity", settings->gravity.at);
    kernel_set(passes->particles, "flow_sound", passes->flow_sound);
    kernel_set(passes->particles, "wave_damping", passes->wave_damping);
    kernel_set(passes->particles, "flip", settings->flip);
    kernel_set_all(passes->particles, "separation",
                   (double[]){settings->separation_min, settings->separation_max});
    kernel_set_all(passes->grid, "gravity_gain", vector_scale(settings->gravity, dt).at);
    kernel_set(passes->grid, "damping_loss", -expm1(-settings->damping * dt));
    return MPMRT_OK;
}

static mpmrt_status run_held_grid(const passes *passes, bool loading, int64_t substep) {
    const held_grid *held = &passes->pool->world->held;
    kernel *kernel = NULL;
    TRY(find_kernel(passes, "solvers/mpm/held_grid.comp", &kernel));
    kernel_bind(kernel, "held_blocks", &held->blocks);
    kernel_set(kernel, "held_count", (double)held->count);
    kernel_set(kernel, "loading", loading);
    kernel_set(kernel, "substep", (double)substep);
    if (loading && colliders_have_thin(passes->pool->world)) { /* new blocks have no planes */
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
    world *world = passes->pool->world;
    held_grid *held = &world->held;
    hold hold = held->hold;
    hold.goes_on &= plan->hold_time > 0 && held->count > 0 && held->words == held_words(world);
    for (int64_t substep = 0; substep <= segment.count; substep++) {
        passes->holds[substep] = hold;
        passes->steps[substep] = hold_advance(&hold, plan->hold_time, segment.dt);
    }
    return passes->steps[0].transfers ? MPMRT_OK : run_held_grid(passes, true, -1);
}

mpmrt_status passes_keep_hold(const passes *passes, int64_t count) {
    world *world = passes->pool->world;
    held_grid *held = &world->held;
    world_end_hold(world); /* which is sound too, if there is no memory for the grid */
    if (passes->holds[count].goes_on) {
        held->count = passes->pool->counts.blocks;
        held->words = held_words(world);
        TRY(buffer_reserve(&held->blocks,
                           passes->pool->block_capacity * held->words * sizeof(uint32_t)));
        TRY(run_held_grid(passes, false, count - 1));
    }
    held->hold = passes->holds[count];
    return MPMRT_OK;
}

mpmrt_status passes_begin(passes *passes, plan *plan, substeps segment, unsigned parts) {
    pool *pool = passes->pool;
    const settings *settings = &pool->world->settings;
    if (!plan->has_scales) {
        scales_choose(plan, pool->world, pool->counts.crowding);
    }
    passes->scales = plan->scales;
    double seconds = segment.dt * (double)segment.count;
    passes->dt = segment.dt;
    passes->planned_dt = plan->dt;
    passes->wave_damping = wave_damping(plan, settings);
    passes->flow_sound = flow_sound_speed(plan, settings);
    passes->particle_drift =
        fmax(1.25 * plan_top_speed(plan, settings) * seconds / settings->dx, 0.5);
    passes->unlisted_speed = passes->particle_drift * settings->dx / seconds;
    passes->particle_drift +=
        shifts_liquids(pool->world) * MOST_SHIFT * ceil((double)segment.count / SHIFT_INTERVAL);
    TRY(pool_reserve_nodes(pool, sum_planes(pool->world, &plan->scales),
                           node_vectors(pool->world, &plan->scales)));
    TRY(resume_hold(passes, plan, segment));
    TRY(status_clear(&passes->status));
    if (pool->world->guests_have_led) {
        colliders_convert_held(pool->world, passes_impulse_unit(passes));
    }
    TRY(colliders_load(pool->world, segment, pool->world->guests_have_led));
    TRY(pass_near(passes, parts));
    return passes_resume(passes);
}

mpmrt_status pass_near(passes *passes, unsigned parts) {
    const pool *pool = passes->pool;
    kernel *kernel = NULL;
    if (pool->world->colliders.count == 0) {
        return MPMRT_OK;
    }
    TRY(find_kernel(passes, "solvers/mpm/near.comp", &kernel));
    buffer_fill(&pool->buffers[VISIT_LIST], 0, sizeof passes->visits, 0);
    kernel_set(kernel, "particle_drift", passes->particle_drift);
    kernel_set(kernel, "committing", (parts & COMMIT) != 0);
    kernel_set(kernel, "scattering", (parts & SCATTER) != 0);
    kernel_run_groups(kernel, pool_job_count(pool) + pool->counts.blocks);
    buffer_read(&pool->buffers[VISIT_LIST], 0, sizeof passes->visits, &passes->visits);
    return MPMRT_OK;
}

double passes_impulse_unit(const passes *passes) {
    const settings *settings = &passes->pool->world->settings;
    return impulse_unit_of(units_of(&passes->scales, passes->dt, settings->dx), settings);
}

static void run(kernel *kernel, size_t groups, unsigned parts) {
    kernel_set(kernel, "parts", parts);
    kernel_run_groups(kernel, groups);
}

void pass_sides(const passes *passes, int64_t substep) {
    if (passes->sides) {
        kernel_set(passes->sides, "substep", (double)substep);
        kernel_set(passes->sides, "pose_substep", (double)substep);
        kernel_set(passes->sides, "transfers", passes->steps[substep].transfers);
        kernel_run_groups(passes->sides, passes->visits.blocks);
    }
}

void pass_contact(const passes *passes, int64_t substep, unsigned parts) {
    if (passes->contact) {
        bool measures = (parts & SCATTER) && measures_fill(passes->pool->world);
        kernel_set(passes->contact, "substep", (double)substep);
        kernel_set(passes->contact, "pose_substep", (double)substep);
        kernel_set(passes->contact, "is_held", passes->steps[substep].is_held);
        uint32_t visits = passes->visits.particles + (measures ? passes->visits.blocks : 0);
        kernel_set(passes->contact, "visit_count", visits);
        run(passes->contact, visits > 0 ? visits : 1, parts);
    }
}

void pass_particles(const passes *passes, int64_t substep, double time, unsigned parts) {
    kernel_set(passes->particles, "substep", (double)substep);
    kernel_set(passes->particles, "time", time);
    kernel_set(passes->particles, "move_dither", dither_at(passes->pool->world->steps + substep));
    hold_step ended = substep >= 0 ? passes->steps[substep] : (hold_step){0};
    bool shifts = passes->shift && ended.shifted > 0 && parts & ADVECT;
    if (shifts) {
        kernel_set(passes->shift, "substep", (double)substep);
        kernel_set(passes->shift, "is_held", ended.is_held);
        kernel_set(passes->shift, "shifted_substeps", ended.shifted / passes->dt);
        kernel_run_groups(passes->shift, pool_job_count(passes->pool));
    }
    kernel_set(passes->particles, "shifts", shifts);
    const hold_step *next = &passes->steps[substep + 1];
    kernel_set(passes->particles, "was_held", ended.is_held);
    kernel_set(passes->particles, "is_held", next->is_held);
    kernel_set(passes->particles, "transfers", next->transfers);
    run(passes->particles, passes->particle_groups, parts);
}

static void run_grid(const passes *passes, int64_t substep, unsigned parts) {
    size_t twins = passes->sides ? passes->visits.blocks : 0;
    kernel_set(passes->grid, "substep", (double)substep);
    kernel_set(passes->grid, "transfers", passes->steps[substep].transfers);
    run(passes->grid, passes->pool->counts.blocks + twins, parts);
    if (passes->capillary && parts & TAKE) {
        kernel_set(passes->capillary, "pose_substep", (double)substep);
        kernel_run_groups(passes->capillary, passes->pool->counts.blocks);
    }
}

void pass_grid(const passes *passes, int64_t substep, unsigned parts) {
    if (passes->separate && parts & UPDATE) {
        if (parts & TAKE) {
            run_grid(passes, substep, TAKE);
        }
        kernel_run_groups(passes->separate, pool_slot_count(passes->pool));
        parts &= ~(unsigned)TAKE;
    }
    run_grid(passes, substep, parts);
}

void passes_status(const passes *passes, step_status *status) {
    buffer_read(&passes->status, 0, sizeof *status, status);
}

mpmrt_status pass_nodes(const passes *passes, const buffer *rows, bool importing) {
    size_t count = pool_node_count(passes->pool);
    kernel *kernel = NULL;
    TRY(find_kernel(passes, "solvers/mpm/nodes.comp", &kernel));
    kernel_bind(kernel, "node_rows", rows);
    kernel_set(kernel, "node_count", (double)count);
    kernel_set(kernel, "importing", importing);
    kernel_run(kernel, count);
    return MPMRT_OK;
}

mpmrt_status smooth_pressure(pool *pool, const buffer *values) {
    world *world = pool->world;
    const passes passes = passes_of(pool);
    extrema extrema;
    kernel *kernel = NULL;
    TRY(extrema_measure(world, 0, &extrema));
    TRY(pool_reserve_nodes(pool, sum_planes(world, &passes.scales), 1));
    TRY(find_kernel(&passes, "solvers/mpm/smooth_pressure.comp", &kernel));

    /* A node's weights over the 4^d cells that can reach it add up to less than 8. */
    double most_share = 8.0 * pool->counts.crowding * extrema.all.share;
    kernel_bind(kernel, "solver_values", values);
    kernel_set(kernel, "share_scale", 0x1p30 / most_share);
    kernel_set(kernel, "top_pressure", extrema.all.pressure > 0 ? extrema.all.pressure : 1);
    for (int depositing = 1; depositing >= 0; depositing--) {
        kernel_set(kernel, "depositing", depositing);
        kernel_run_groups(kernel, pool_job_count(pool));
    }
    pool->has_sums = true;
    return MPMRT_OK;
}
