/* The air's system. Each coupling interval begins with an exchange of drag and heat with the
 * particles, and ends with the steps in which the air catches up with the clock. */

#include <stdlib.h>

#include "physics/air/step.h"
#include "rigid/collider.h"
#include "step/clock.h"

/* The limits on a coupling interval. */
static const double AIR_CELLS = 2;      /* that the air may cross, summed over the axes */
static const double PARTICLE_CELLS = 1; /* that a particle or a collider may cross */
static const double DRAG_SHARE = 0.1;   /* of a particle's slip that drag may take */
static const double SUNK_CELLS = 0.02;  /* that a free body may sink before it feels its buoyancy */

enum { MAX_STEPS = 100000 }; /* of the air, in one substep */

static void flow_init(system_state *system) {
    air_flow *flow = (air_flow *)system;
    world *world = system->world;
    for (int i = 0; i < AIR_BUFFERS; i++) {
        flow->buffers[i] = world_buffer(world, "air");
    }
    poisson_init(&flow->poisson, world->gpu, &world->memory, world->settings.dimension);
}

static void flow_free(system_state *system) {
    air_flow *flow = (air_flow *)system;
    for (int i = 0; i < AIR_BUFFERS; i++) {
        buffer_release(&flow->buffers[i]);
    }
    poisson_free(&flow->poisson);
    free(flow->bodies);
}

/* Waits for the GPU. */
static mpmrt_status read_extrema(const air_flow *flow, air_extrema *extrema) {
    const world *world = flow->base.world;
    buffer_read(&flow->buffers[AIR_EXTREMA], 0, sizeof *extrema, extrema);
    return extrema->crossings < 1e30
               ? MPMRT_OK
               : FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                      "at t = %.9g s, the air has a velocity that is NaN or infinite", world->time);
}

/* ---- Beginning a coupling interval ----------------------------------------------------------- */

/* The air's greatest share of a free body's inertia, if the body carries its own volume of air. */
static double added_mass_share(const air *air) {
    double share = 0;
    FOR_EACH(const collider, body, &air->world->colliders) {
        if (is_free(&body->state.properties)) {
            share = fmax(share, 1 / (1 + body->state.properties.density / air->values.density));
        }
    }
    return share;
}

/* Buoyancy accelerates the air by at most gravity, which limits the span even in still air. */
static double choose_span(const air *air, air_extrema extrema) {
    const settings *settings = &air->world->settings;
    double cell = fmin(air->spacing[0], air->spacing[1]);
    double pull =
        vector_length(settings->gravity) * fmax(added_mass_share(air) / (2 * SUNK_CELLS), 1);
    double speed = 0;
    double acceleration = 0;
    colliders_extrema(air->world, &speed, &acceleration);
    double rising = sqrt((pull + acceleration) / cell);
    double passing = fmax(extrema.particle_speed, speed) / (PARTICLE_CELLS * cell);
    return 1 / fmax(fmax(extrema.crossings / (0.9 * AIR_CELLS), passing) + rising,
                    extrema.drag / DRAG_SHARE);
}

static mpmrt_status over_particles(air_flow *flow, const char *path, double span) {
    world *world = flow->base.world;
    kernel *kernel = NULL;
    if (world->particles.count == 0) {
        return MPMRT_OK;
    }
    TRY(air_kernel(flow, path, &kernel));
    kernel_set(kernel, "seconds", span);
    kernel_offer(kernel, "applies_air_drag", false); /* the forces must leave out the last drag */
    kernel_set(kernel, "heat_seconds", air_of(world)->unexchanged);
    kernel_run(kernel, world->particles.count);
    return MPMRT_OK;
}

static mpmrt_status couple(air_flow *flow, air *air, double span) {
    world *world = flow->base.world;
    size_t sums = 2 * (size_t)world->settings.dimension + AIR_SCALAR_SUMS;
    TRY(buffer_reserve(&flow->buffers[AIR_SUMS], air_plane_size(air) * sums * sizeof(wide_int)));
    TRY(over_particles(flow, "physics/air/scatter.comp", span));
    TRY(air_pass(flow, "physics/air/exchange.comp", span));
    TRY(over_particles(flow, "physics/air/gather.comp", span));
    air->unexchanged = 0;
    air->interval = (coupling_interval){span};
    world_touch(world);
    return MPMRT_OK;
}

static mpmrt_status flow_before_substeps(system_state *system) {
    air_flow *flow = (air_flow *)system;
    world *world = system->world;
    air *air = air_of(world);
    substeps next;
    air_extrema extrema;
    if (!air) {
        FOR_EACH(collider, each, &world->colliders) {
            each->state.drag = each->state.drag_torque = (vector){0};
            each->state.is_in_flow = false;
        }
        return MPMRT_OK;
    }
    if (air->interval.span > 0) {
        return MPMRT_OK;
    }
    TRY(clock_plan(world, &next));
    timer_mark(&world->timer, "air", 1);
    TRY(air_prepare(flow));
    if (!air->is_projected) {
        TRY(read_extrema(flow, &extrema));
        TRY(air_step(flow, 0, extrema, INFINITY));
        TRY(air_prepare(flow));
    }
    TRY(over_particles(flow, "physics/air/measure.comp", 0));
    TRY(read_extrema(flow, &extrema));
    TRY(couple(flow, air, clock_fit_span(world, choose_span(air, extrema), next.dt)));
    timer_pause(&world->timer);
    return MPMRT_OK;
}

/* ---- Ending a coupling interval -------------------------------------------------------------- */

static int64_t flow_max_substeps(const system_state *system, substeps next) {
    const air *air = air_of(system->world);
    return air ? interval_max_substeps(air->interval, next) : next.count;
}

static void flow_tick(system_state *system, substeps taken) {
    air *air = air_of(system->world);
    if (air) {
        interval_tick(&air->interval, taken);
    }
}

/* The air takes several steps only if one substep is too long for it. */
static mpmrt_status flow_after_substeps(system_state *system, bool must_sync) {
    air_flow *flow = (air_flow *)system;
    world *world = system->world;
    air *air = air_of(world);
    coupling_interval *interval = air ? &air->interval : NULL;
    if (!interval || !interval_is_due(*interval, world->last_dt, must_sync)) {
        return MPMRT_OK;
    }
    for (int steps = 0; interval->elapsed > 0; steps++) {
        timer_mark(&world->timer, "air", 1);
        TRY(air_prepare(flow));
        air_extrema extrema;
        TRY(read_extrema(flow, &extrema));
        double count = fmax(ceil(interval->elapsed * extrema.crossings / AIR_CELLS), 1);
        double seconds = interval->elapsed / count;
        if (!(steps + count <= MAX_STEPS)) {
            return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                        "at t = %.9g s, air at about %.3g m/s needs %.3g steps in one substep; "
                        "give it a larger dx, or the simulation a shorter dt",
                        world->time, extrema.crossings * air->spacing[0], steps + count);
        }
        TRY(air_step(flow, seconds, extrema,
                     count > 1 ? INFINITY : fmax(choose_span(air, extrema), seconds)));
        TRY(count > 1 ? MPMRT_OK : air_pass(flow, "physics/air/borne.comp", seconds));
        timer_pause(&world->timer);
        air->unexchanged += seconds * heat_settings_of(&world->settings)->heat_speed;
        /* After an interruption here, the tiny span marks the interval as under way and over. */
        *interval = (coupling_interval){1e-300, count > 1 ? interval->elapsed - seconds : 0};
        TRY(count > 1 ? check_interrupt(world->host) : MPMRT_OK);
    }
    interval->span = 0;
    return gpu_check(world->gpu);
}

/* Drag takes all of a fine grain's slip in one interval, so a longer substep would overshoot. */
static double flow_max_dt(const system_state *system) {
    const air *air = air_of(system->world);
    return air && air->interval.span > 0 ? fmax(air->interval.span, air->interval.elapsed)
                                         : INFINITY;
}

/* ---- In the scene and the shaders ------------------------------------------------------------ */

static void flow_add_columns(const system_state *system, layout *layout) {
    if (system->parts.count > 0) {
        layout_add(layout, "air_drag");
    }
}

static mpmrt_status flow_write_glsl(system_state *system, program *program) {
    (void)system;
    text_add(&program->glsl[GENERATED_SMOKE], "#include \"physics/air/smoke.glsl\"\n");
    return MPMRT_OK;
}

static mpmrt_status flow_bind(system_state *system, kernel *kernel) {
    kernel_offer(kernel, "applies_air_drag", system->parts.count > 0);
    return MPMRT_OK;
}

static void bind_smoke(const world *world, kernel *kernel) {
    air_bind(air_of(world), kernel);
    kernel_set(kernel, "extinction", air_of(world)->values.extinction);
}

static mpmrt_status flow_draw(system_state *system, overlay *overlay) {
    overlay->bind_smoke = system->parts.count > 0 ? bind_smoke : NULL;
    return MPMRT_OK;
}

const system_class air_system = {
    .name = "air",
    .size = sizeof(air_flow),
    .columns = (const column_def[]){{"air_drag", "vecd", PER_AXIS, ACCELERATION}, {0}},
    .parts = &air_parts,
    .init = flow_init,
    .free = flow_free,
    .add_columns = flow_add_columns,
    .write_glsl = flow_write_glsl,
    .bind = flow_bind,
    .request_kernels = air_request_kernels,
    .max_dt = flow_max_dt,
    .before_substeps = flow_before_substeps,
    .max_substeps = flow_max_substeps,
    .tick = flow_tick,
    .after_substeps = flow_after_substeps,
    .draw = flow_draw,
};
