/* Moves the air, and couples it to the particles and the free bodies. */

#include <stdlib.h>

#include "physics/air/passes.h"
#include "rigid/collider.h"
#include "step/clock.h"

/* Between two projections: the cells that air may cross, over all axes, and that a particle may. */
static const double AIR_CELLS = 2, PARTICLE_CELLS = 1;

/* The share of its slip that drag may take from a particle in a turn. */
static const double DRAG_SHARE = 0.1;

/* The cells by which a free body may sink in a turn for a buoyancy that it does not yet expect. */
static const double SUNK_CELLS = 0.02;

enum { SUM_BYTES = 8, MOST_STEPS = 100000 /* of the air, in one substep */ };

static void flow_init(system_state *system) {
    air_flow *flow = (air_flow *)system;
    world *world = system->world;
    for (int i = 0; i < AIR_BUFFERS; i++) {
        flow->buffers[i] = buffer_named(world->gpu, &world->memory, "air");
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

static mpmrt_status check_finite(const world *world, air_gauges gauges) {
    return gauges.crossings < 1e30
               ? MPMRT_OK
               : FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                      "at t = %.9g s, the air has a velocity that is NaN or infinite", world->time);
}

/* ---- Beginning a turn ------------------------------------------------------------------------ */

/* The most of any free body: the share of the inertia that is the air's, for an added mass of 1. */
static double buoyed_share(const air *air) {
    double share = 0;
    for (size_t i = 0; i < air->world->colliders.count; i++) {
        const properties *properties =
            &((const collider *)air->world->colliders.items[i])->state.properties;
        share = is_free(properties)
                    ? fmax(share, 1 / (1 + properties->density / air->state.values.density))
                    : share;
    }
    return share;
}

/* Buoyancy is at most that of gravity, which gives still air a time of its own. */
static double span_for(const air *air, air_gauges gauges) {
    const settings *settings = &air->world->settings;
    double cell = fmin(air->spacing[0], air->spacing[1]);
    double pull = vector_length(settings->gravity) * fmax(buoyed_share(air) / (2 * SUNK_CELLS), 1);
    double speed = 0;
    double acceleration = 0;
    colliders_extrema(air->world, &speed, &acceleration);
    double rising = sqrt((pull + acceleration) / cell);
    double passing = fmax(gauges.particle_speed, speed) / (PARTICLE_CELLS * cell);
    return 1 / fmax(fmax(gauges.crossings / (0.9 * AIR_CELLS), passing) + rising,
                    gauges.drag / DRAG_SHARE);
}

static mpmrt_status over_particles(air_flow *flow, const char *path, double span) {
    world *world = flow->base.world;
    kernel *kernel = NULL;
    TRY(air_kernel(flow, path, &kernel));
    kernel_set(kernel, "seconds", span);
    kernel_set(kernel, "applies_air_drag",
               false); /* so that the forces are all but the last drag */
    kernel_set(kernel, "heat_seconds", air_of(world)->state.unexchanged);
    kernel_run(kernel, world->particles.count);
    return MPMRT_OK;
}

static mpmrt_status couple(air_flow *flow, air *air, double span) {
    world *world = flow->base.world;
    size_t sums = 2 * (size_t)world->settings.dimension + 4;
    TRY(buffer_reserve(&flow->buffers[AIR_SUMS], air_plane_size(air) * sums * SUM_BYTES));
    if (world->particles.count > 0) {
        TRY(over_particles(flow, "physics/air/scatter.comp", span));
    }
    TRY(air_pass(flow, "physics/air/exchange.comp", span));
    if (world->particles.count > 0) {
        TRY(over_particles(flow, "physics/air/gather.comp", span));
    }
    air->state.unexchanged = 0;
    air->state.interval = (coupling_interval){span};
    world_touch(world);
    return MPMRT_OK;
}

static void becalm(const world *world) {
    for (size_t i = 0; i < world->colliders.count; i++) {
        collider_state *state = &((collider *)world->colliders.items[i])->state;
        state->drag = state->drag_torque = (vector){0};
        state->is_in_flow = false;
    }
}

static mpmrt_status flow_before_substeps(system_state *system) {
    air_flow *flow = (air_flow *)system;
    world *world = system->world;
    air *air = air_of(world);
    substeps next;
    if (!air) {
        becalm(world);
        return MPMRT_OK;
    }
    if (air->state.interval.span > 0) {
        return MPMRT_OK;
    }
    TRY(clock_plan(world, &next));
    timer_mark(&world->timer, "air", 1);
    TRY(air_prepare(flow));
    if (!air->state.is_projected) {
        TRY(air_step(flow, 0, air_read_gauges(flow).crossings, INFINITY));
        TRY(air_prepare(flow));
    }
    TRY(world->particles.count > 0 ? over_particles(flow, "physics/air/measure.comp", 0)
                                   : MPMRT_OK);
    air_gauges gauges = air_read_gauges(flow);
    TRY(check_finite(world, gauges));
    TRY(couple(flow, air, clock_fit_span(world, span_for(air, gauges), next.dt)));
    timer_pause(&world->timer);
    return MPMRT_OK;
}

/* ---- Ending one ------------------------------------------------------------------------------ */

static int64_t flow_max_substeps(const system_state *system, substeps next) {
    const air *air = air_of(system->world);
    return air ? interval_max_substeps(air->state.interval, next) : next.count;
}

static void flow_tick(system_state *system, substeps taken) {
    air *air = air_of(system->world);
    if (air) {
        interval_tick(&air->state.interval, taken);
    }
}

static mpmrt_status check_steps(const air *air, double steps, air_gauges gauges) {
    if (steps <= MOST_STEPS) {
        return MPMRT_OK;
    }
    return FAIL(
        air->world->errors, MPMRT_ERROR_SIMULATION,
        "at t = %.9g s, air at about %.3g m/s needs %.3g steps in one substep; give it a larger "
        "dx, or the simulation a shorter dt",
        air->world->time, gauges.crossings * air->spacing[0], steps);
}

/* It takes several steps only where a substep is longer than the air can bear. */
static mpmrt_status flow_after_substeps(system_state *system, bool must_sync) {
    air_flow *flow = (air_flow *)system;
    world *world = system->world;
    air *air = air_of(world);
    coupling_interval *interval = air ? &air->state.interval : NULL;
    if (!interval || !interval_is_due(*interval, world->last_dt, must_sync)) {
        return MPMRT_OK;
    }
    for (int steps = 0; interval->elapsed > 0; steps++) {
        timer_mark(&world->timer, "air", 1);
        TRY(air_prepare(flow));
        air_gauges gauges = air_read_gauges(flow);
        TRY(check_finite(world, gauges));
        double count = fmax(ceil(interval->elapsed * gauges.crossings / AIR_CELLS), 1);
        double seconds = interval->elapsed / count;
        TRY(check_steps(air, steps + count, gauges));
        TRY(air_step(flow, seconds, gauges.crossings,
                     count > 1 ? INFINITY : fmax(span_for(air, gauges), seconds)));
        TRY(count > 1 ? MPMRT_OK : air_pass(flow, "physics/air/support.comp", seconds));
        timer_pause(&world->timer);
        timer_collect(&world->timer);
        air->state.unexchanged += seconds * heat_settings_of(&world->settings)->heat_speed;
        *interval = (coupling_interval){1e-300, count > 1 ? interval->elapsed - seconds : 0};
        TRY(count > 1 ? check_interrupt(world->host) : MPMRT_OK);
    }
    interval->span = 0;
    return gpu_check(world->gpu);
}

/* Drag on fine grains takes all their slip in a turn, and would overshoot in a longer substep. */
static double flow_max_dt(const system_state *system) {
    const air *air = air_of(system->world);
    return air && air->state.interval.span > 0
               ? fmax(air->state.interval.span, air->state.interval.elapsed)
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
    kernel_set(kernel, "extinction", air_of(world)->state.values.extinction);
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
    .max_dt = flow_max_dt,
    .before_substeps = flow_before_substeps,
    .max_substeps = flow_max_substeps,
    .tick = flow_tick,
    .after_substeps = flow_after_substeps,
    .draw = flow_draw,
};
