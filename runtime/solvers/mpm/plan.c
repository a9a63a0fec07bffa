#include "solvers/mpm/plan.h"

#include "rigid/collider.h"
#include "scene/materials/stiffness.h"
#include "scene/materials/stiffness_warnings.h"
#include "solvers/mpm/hold.h"
#include "solvers/mpm/shared.h"
#include "step/retry.h"

/* In cells per substep. dt is chosen for COURANT, and is stable up to STABLE_COURANT. A fixed dt
 * cannot be shortened, so it may ride out the peaks of an impact, up to PEAK_COURANT. */
static const double COURANT = 0.4, STABLE_COURANT = 0.6, PEAK_COURANT = 0.8;

/* The linear kernel is stiffer, and gets a share of those numbers. At LINEAR_STABLE a lattice of
 * particles is stable; at LINEAR_CHOSEN stress fades only within dx / 60 of a grid plane. */
static const double LINEAR_STABLE = 0.7, LINEAR_CHOSEN = 0.5;

/* How far a particle and a thin wall may approach in a substep, in cells. */
static const double THIN_WALL_TRAVEL = 0.15;

/* A fall across the domain takes at least this many substeps, which makes it right to 0.1%. */
static const double SUBSTEPS_PER_FALL = 1000;

static double fastest_signal(const plan *plan) {
    const particle_extrema *all = &plan->extrema.all;
    return fmax(all->signal, 1.5 * all->shear) + all->speed;
}

static double greatest_acceleration(const plan *plan, const settings *settings) {
    return vector_length(settings->gravity) + plan->extrema.all.acceleration;
}

static double automatic_step(const plan *plan, const world *world) {
    const settings *settings = &world->settings;
    const extrema *extrema = &plan->extrema;
    double pull = greatest_acceleration(plan, settings);
    double any_pull = pull + extrema->collider_acceleration;
    double reach = COURANT * settings->dx * (settings->spline == SPLINE_LINEAR ? LINEAR_CHOSEN : 1);
    double dt = step_for_travel(reach, fastest_signal(plan), any_pull, PLAN_INTERVAL);
    if (colliders_have_thin(world)) {
        double closing = extrema->all.speed + extrema->collider_speed;
        dt = fmin(
            dt, step_for_travel(THIN_WALL_TRAVEL * settings->dx, closing, any_pull, PLAN_INTERVAL));
    }
    dt = isfinite(dt) ? dt : UNLIMITED_STEP;
    if (pull > 0) {
        double speed = sqrt(squared_driven_speed(settings, extrema->all.acceleration));
        dt = fmin(dt, speed / pull / SUBSTEPS_PER_FALL);
    }
    return ldexp(dt, -plan->margins.shorter_step);
}

double plan_speed_gain(const plan *plan, const settings *settings) {
    return greatest_acceleration(plan, settings) * PLAN_INTERVAL * plan->dt;
}

double plan_top_speed(const plan *plan, const settings *settings) {
    return 1.2 * plan->extrema.all.speed + plan_speed_gain(plan, settings);
}

/* The substeps before the fastest particle can be expected to leave its tile. */
static double substeps_in_tile(const plan *plan, const world *world) {
    const settings *settings = &world->settings;
    double slack = TWICE_TILE_SLACK(settings->lattice.block, spline_support(settings)) / 2.0;
    slack *= 1 + MAX_LOOKAHEAD;
    return fmin(1 + slack * settings->dx / (plan_top_speed(plan, settings) * plan->dt),
                PLAN_INTERVAL);
}

/* The scales follow the sort's crowding, so this must not depend on tuning or on calls. */
double plan_lookahead(const plan *plan, const world *world) {
    double seconds = (substeps_in_tile(plan, world) - 1) * plan->dt;
    return seconds / 2 / world->settings.dx;
}

mpmrt_status plan_update(plan *plan, world *world) {
    if (plan->revision == world->revision && world->steps < plan->end) {
        return MPMRT_OK;
    }
    if (plan->revision != 0 || world->steps >= plan->end) { /* not replanning for a retry */
        plan->margins = (margins){0};
    }
    const settings *settings = &world->settings;
    TRY(extrema_measure(world, isnan(settings->dt) ? 0 : PLAN_INTERVAL * settings->dt,
                        &plan->extrema));
    TRY(extrema_check(world, &plan->extrema));
    if (isnan(settings->dt) && world_parts(world, "forces")->count > 0) {
        TRY(extrema_measure(world, PLAN_INTERVAL * automatic_step(plan, world), &plan->extrema));
    }
    plan->revision = world->revision;
    plan->end = (world->steps / PLAN_INTERVAL + 1) * PLAN_INTERVAL;
    plan->dt = isnan(settings->dt) ? automatic_step(plan, world) : settings->dt;
    plan->hold_time = hold_time(&plan->extrema, plan->dt, settings);
    plan->sort_interval =
        (int64_t)fmin(substeps_in_tile(plan, world), (double)settings->sort_interval);
    plan->has_scales = false;
    if (world->steps == 0) {
        materials_warn_if_too_soft(world, plan->extrema.all.speed);
    }
    if (plan->extrema.all.signal > 0) {
        material_warn_of_stiffness(
            world->materials.items[plan->extrema.stiffest],
            fmin(plan->extrema.all.signal / (COURANT * settings->dx), 1 / plan->dt));
    }
    return MPMRT_OK;
}

static double stable_share(const settings *settings) {
    return settings->spline == SPLINE_LINEAR ? LINEAR_STABLE : 1;
}

double courant_limit(const settings *settings) {
    return stable_share(settings) * (isnan(settings->dt) ? STABLE_COURANT : PEAK_COURANT);
}

mpmrt_status plan_check_fixed_step(const plan *plan, const world *world) {
    const particle_extrema *all = &plan->extrema.all;
    double dx = world->settings.dx;
    double signal = (double)all->signal + all->speed;
    double share = stable_share(&world->settings);
    double limit = world->steps == 0 ? STABLE_COURANT : PEAK_COURANT;
    return require_stable_step(world, signal * plan->dt <= share * limit * dx,
                               0.5 * share * dx / signal,
                               "waves at %.4g m/s, particles at %.4g m/s", all->signal, all->speed);
}

mpmrt_status plan_retry(const step_status *status, plan *plan, world *world) {
    uint32_t cause = failure_cause(status);
    margins *margins = &plan->margins;
    plan->revision = 0;
    if (cause == FAILED_HOLD) { /* the flow has sped up, and a transfer is due early */
        world_end_hold(world);
        return MPMRT_OK;
    }
    mpmrt_status result = retry_or_give_up(world, status, true, &margins->retries);
    if (result) {
        *plan = (struct plan){0};
        return result;
    }
    margins->shorter_step += needs_shorter_step(status);
    margins->more_speed += cause == FAILED_OVERFLOW;
    margins->more_mass += cause == FAILED_CROWDED;
    return MPMRT_OK;
}

/* ---- Checkpoints ----------------------------------------------------------------------------- */

#define NUMBER(name, member) plan->member = codec_number(codec, name, plan->member)
#define FLOAT(within, name) (within)->name = (float)codec_number(codec, #name, (within)->name)
#define FLAG(within, name) (within)->name = codec_flag(codec, #name, (within)->name)
#define SMALL(within, name) (within)->name = (int)codec_count(codec, #name, (within)->name, 1000)

static void serialize_extrema(codec *codec, particle_extrema *all) {
    FLOAT(all, speed);
    FLOAT(all, signal);
    FLOAT(all, shear);
    FLOAT(all, stress);
    FLOAT(all, pressure);
    FLOAT(all, share);
    FLOAT(all, mass);
    FLOAT(all, least_mass);
    FLOAT(all, acceleration);
}

void plan_serialize(codec *codec, plan *plan) {
    plan->revision = codec_flag(codec, "is_current", plan->revision != 0);
    plan->end = codec_count(codec, "end", plan->end, CODEC_MOST);
    plan->sort_interval = codec_count(codec, "sort_interval", plan->sort_interval, PLAN_INTERVAL);
    plan->revision = plan->revision && plan->sort_interval > 0;
    NUMBER("dt", dt);
    NUMBER("collider_speed", extrema.collider_speed);
    NUMBER("collider_acceleration", extrema.collider_acceleration);
    NUMBER("least_momentum", extrema.least_momentum);
    NUMBER("mass_scale", scales.mass);
    NUMBER("volume_scale", scales.volume);
    NUMBER("velocity_scale", scales.velocity);
    NUMBER("fine_scale", scales.fine);
    NUMBER("speed_limit", scales.speed_limit);
    NUMBER("count_limit", scales.count_limit);
    NUMBER("top_tension", scales.liquids.top_tension);
    NUMBER("top_density", scales.liquids.top_density);
    NUMBER("least_viscosity", scales.liquids.least_viscosity);
    serialize_extrema(codec, &plan->extrema.all);
    SMALL(&plan->margins, retries);
    SMALL(&plan->margins, shorter_step);
    SMALL(&plan->margins, more_speed);
    SMALL(&plan->margins, more_mass);
    FLAG(plan, has_scales);
    if (codec_has(codec, "hold_time")) { /* from version 2 */
        NUMBER("hold_time", hold_time);
        NUMBER("compression", extrema.compression);
        NUMBER("strain_scale", scales.strain);
        NUMBER("least_modulus", scales.least_bulk);
        FLAG(&plan->scales, holds);
        FLOAT(&plan->extrema.all, strain);
        FLOAT(&plan->extrema.all, bulk);
        FLOAT(&plan->extrema.all, least_bulk);
        FLOAT(&plan->extrema.all, stretch);
        plan->extrema.most_compressed = (size_t)codec_count(
            codec, "most_compressed", (int64_t)plan->extrema.most_compressed, UINT32_MAX);
    }
    FLAG(&plan->scales, wide);
    FLAG(&plan->scales, volume_channel);
    FLAG(&plan->scales.liquids, has_tension);
    FLAG(&plan->scales.liquids, has_interfaces);
    FLAG(&plan->scales.liquids, demixes);
    FLAG(&plan->scales.liquids, has_others);
}
