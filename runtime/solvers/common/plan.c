/* Chooses the length of the substeps. A plan is made every few substeps, after a retry, and when
 * the script changes the scene. It is never made because a call ends, so results do not depend on
 * how calls are split. */
#include "scene/materials/stiffness_warnings.h"
#include "solvers/common/passes.h"

/* A fall across the domain takes at least this many substeps. */
static const double SUBSTEPS_PER_FALL = 100;

/* A plan lasts for this many substeps, and the end of an advance is shared among as many, so that
 * none is very short. */
enum { ALIKE_STEPS = 4 };

static step_limits tighter(step_limits a, double chosen, double stable) {
    return (step_limits){fmin(a.chosen, chosen), fmin(a.stable, stable)};
}

static step_limits limits_of(const stepper *stepper) {
    const settings *settings = &stepper->world->settings;
    const method *method = stepper->method;
    const extrema *extrema = &stepper->plan.extrema;
    const particle_extrema *all = &extrema->all;
    double dx = settings->dx;
    double acceleration = vector_length(settings->gravity) + all->acceleration;
    double closing = all->speed + extrema->collider_speed;
    double most = most_travel(stepper) * dx;
    double usual = most * method->usual_travel / method->most_travel;
    double viscous = method->viscous_share * dx * dx / all->viscosity;

    step_limits limits = method->limit ? method->limit(stepper) : (step_limits){INFINITY, INFINITY};
    limits = tighter(
        limits,
        step_for_travel(usual, closing, acceleration + extrema->collider_acceleration, ALIKE_STEPS),
        most / all->speed);
    limits = tighter(limits, 0.7 * viscous, viscous);
    limits = tighter(limits, 0.2 * dx / all->ripple, 0.6 * dx / all->ripple);
    if (acceleration > 0) {
        double fall = sqrt(squared_driven_speed(settings, all->acceleration)) / acceleration;
        limits = tighter(limits, fall / SUBSTEPS_PER_FALL, INFINITY);
    }
    return limits;
}

/* Rounds down to an eighth of an octave, so that dt ignores small changes of the top speed. */
static double round_step(double dt) {
    return isfinite(dt) ? exp2(floor(8 * log2(dt)) / 8) : UNLIMITED_STEP;
}

/* Beside MPM, only the SPH particles' waves count, but their viscosity also acts on the lightest
 * MPM particle. */
static mpmrt_status measure_extrema(stepper *stepper, double ahead) {
    extrema *extrema = &stepper->plan.extrema;
    TRY(extrema_measure(stepper->world, ahead, extrema));
    if (stepper->is_coupled) {
        const particle_extrema *sph = &extrema->coupled_sph;
        extrema->all.signal = sph->signal;
        extrema->all.ripple = sph->ripple;
        extrema->all.viscosity = sph->viscosity * sph->mass / extrema->all.least_mass;
    }
    return MPMRT_OK;
}

/* Heat and a script's kernels can change a particle's stiffness or speed at once. */
static bool may_change_abruptly(const world *world) {
    return layout_has(&world->particles.layout, "temperature") ||
           world_parts(world, "kernels")->count > 0;
}

/* A grid needs the bounds of each substep, and only the substep that failed is to be shorter. With
 * no particle to move, MPM takes many substeps at once, and a call may end after any of them. */
static int64_t substeps_to_last(const stepper *stepper) {
    const step_plan *plan = &stepper->plan;
    bool is_idle = stepper->is_coupled && plan->extrema.coupled_sph.mass == 0;
    bool is_brief = needs_grid(stepper) || plan->retries > 0 || is_idle;
    return is_brief || may_change_abruptly(stepper->world) ? 1 : ALIKE_STEPS;
}

static mpmrt_status make_plan(stepper *stepper) {
    world *world = stepper->world;
    step_plan *plan = &stepper->plan;
    const extrema *extrema = &plan->extrema;
    plan->revision = 0;
    TRY(measure_extrema(stepper, 8 * world->last_dt));
    TRY(extrema_check(world, extrema));
    step_limits limits = limits_of(stepper);
    if (world_parts(world, "forces")->count > 0 && limits.chosen > 2 * world->last_dt) {
        TRY(measure_extrema(stepper, 8 * round_step(limits.chosen)));
        limits = limits_of(stepper);
    }
    plan->revision = world->revision;
    plan->start = world->steps;
    plan->end = world->steps + substeps_to_last(stepper);
    plan->stable = limits.stable;
    plan->dt = isnan(world->settings.dt) ? ldexp(round_step(limits.chosen), -plan->retries)
                                         : world->settings.dt;
    if (!stepper->is_coupled && extrema->all.signal > 0 && isnan(world->settings.dt)) {
        material_warn_of_stiffness(
            world->materials.items[extrema->stiffest],
            fmin(extrema->all.signal / (0.3 * world->settings.dx), 1 / plan->dt));
    }
    return MPMRT_OK;
}

static bool has_plan(const stepper *stepper) {
    const world *world = stepper->world;
    return stepper->plan.revision == world->revision && world->steps < stepper->plan.end;
}

mpmrt_status stepper_plan(void *solver, substeps *next) {
    stepper *stepper = solver;
    TRY(stepper->must_compact ? pass_compact(stepper, 0) : MPMRT_OK);
    TRY(has_plan(stepper) ? MPMRT_OK : make_plan(stepper));
    *next = (substeps){stepper->plan.dt, ALIKE_STEPS};
    return MPMRT_OK;
}

mpmrt_status check_fixed_step(const stepper *stepper) {
    const step_plan *plan = &stepper->plan;
    const particle_extrema *all = &plan->extrema.all;
    return require_stable_step(stepper->world, plan->dt <= plan->stable, 0.8 * plan->stable,
                               "particles at %.4g m/s, a kinematic viscosity of %.4g m^2/s",
                               all->speed, all->viscosity);
}

/* ---- Checkpoints ----------------------------------------------------------------------------- */

#define FLOAT(name, member)                                                                        \
    plan->extrema.member = (float)codec_number(codec, name, plan->extrema.member)

/* Of the extrema, the substeps use only these. */
static void serialize_plan(codec *codec, step_plan *plan) {
    plan->dt = codec_number(codec, "dt", plan->dt);
    FLOAT("speed", all.speed);
    FLOAT("acceleration", all.acceleration);
    FLOAT("viscosity", all.viscosity);
    FLOAT("ripple", all.ripple);
    FLOAT("mass", all.mass);
    FLOAT("least_mass", all.least_mass);
    FLOAT("sph_mass", coupled_sph.mass);
    for (int axis = 0; axis < 3; axis++) {
        FLOAT(((const char *[]){"low.x", "low.y", "low.z"})[axis], all.low[axis]);
        FLOAT(((const char *[]){"high.x", "high.y", "high.z"})[axis], all.high[axis]);
    }
}

/* A plan that no substep has used yet is left out, since it follows from the state. */
void stepper_serialize(void *solver, codec *codec) {
    stepper *stepper = solver;
    const world *world = stepper->world;
    step_plan plan = codec_is_writing(codec) ? stepper->plan : (step_plan){.stable = INFINITY};
    int64_t left = has_plan(stepper) && world->steps > plan.start ? plan.end - world->steps : 0;
    plan.retries = (int)codec_count(codec, "retries", plan.retries, MAX_RETRIES);
    left = codec_has(codec, "steps_left") ? codec_size(codec, "steps_left", left, ALIKE_STEPS) : 0;
    if (left > 0) {
        serialize_plan(codec, &plan);
    }
    if (codec->mode == CODEC_LOAD) {
        plan.revision = world->revision;
        plan.start = world->steps - 1;
        plan.end = world->steps + left;
        stepper->plan = codec->has_other_parts ? (step_plan){0} : plan;
    }
}
