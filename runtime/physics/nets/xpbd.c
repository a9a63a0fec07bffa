/* Moves the nets by extended position-based dynamics, and couples them to all else. */

#include "physics/nets/net.h"
#include "physics/nets/passes.h"
#include "rigid/collider_table.h"
#include "step/clock.h"

/* The substeps of a turn, while there are particles to hold back. */
enum { TURN_SUBSTEPS = 2, MARKS_PER_ELEMENT = 9, MOST_STEPS = 100000 };

/* Of the spacing: how far a knot may go in a step. */
static const double MOST_TRAVEL = 0.04;

/* Of a knot's reach: a particle deeper than this may be through the weave. */
static const double MOST_DEPTH = 0.6;

static void xpbd_init(system_state *system) {
    xpbd *self = (xpbd *)system;
    world *world = system->world;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        self->buffers[i] = buffer_named(world->gpu, i == NET_MARKS ? NULL : &world->memory, "nets");
    }
    for (int i = 0; i < NET_BUFFERS; i++) {
        self->pool.buffers[i] = world_buffer(world, "nets");
    }
    bins_init(&self->at_start, world->gpu, &world->memory, world->settings.dimension);
    bins_init(&self->lately, world->gpu, &world->memory, world->settings.dimension);
}

static void xpbd_free(system_state *system) {
    xpbd *self = (xpbd *)system;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        buffer_release(&self->buffers[i]);
    }
    for (int i = 0; i < NET_BUFFERS; i++) {
        buffer_release(&self->pool.buffers[i]);
    }
    bins_free(&self->at_start);
    bins_free(&self->lately);
}

/* ---- A turn ---------------------------------------------------------------------------------- */

static turn_plan plan_turn(const world *world, double dt) {
    const net_pool *pool = pool_of(world);
    bool is_long = world->particles.count > 0 && !world->collider_table->has_bodies;
    turn_plan plan = {clock_fit_span(world, (is_long ? TURN_SUBSTEPS : 1) * dt, dt),
                      .contact_time = TURN_SUBSTEPS * dt, .longest_step = INFINITY};
    plan.span = fmax(plan.span, pool->ahead);
    plan.seconds = plan.span - pool->ahead;
    double speed = pool->top_speed + vector_length(world->settings.gravity) * plan.span;
    for (size_t i = 0; i < world_parts(world, "nets")->count; i++) {
        const net *net = world_parts(world, "nets")->items[i];
        plan.longest_step = fmin(plan.longest_step,
                                 fmin(net->values.dt, MOST_TRAVEL * net->values.spacing / speed));
        plan.widest = fmax(plan.widest, net->values.spacing);
        plan.total_mass += net->mass;
        plan.knots += net->slices[KNOTS].count;
    }
    return plan;
}

/* What a collider has not had of the last turn's impulse is added to this one's. */
static void tug_colliders(const world *world, const turn_plan *plan, const turn_gauges *gauges) {
    double unit = plan->total_mass / (LOAD_SUM_UNITS * plan->span);
    double kept = pool_of(world)->ahead / plan->span;
    for (size_t i = 0; i < world->colliders.count; i++) {
        collider_state *state = &((collider *)world->colliders.items[i])->state;
        vector force = {0};
        vector torque = {0};
        for (int axis = 0; axis < 3; axis++) {
            force.at[axis] = unit * (double)gauges->loads[i].sums[axis];
            torque.at[axis] = unit * (double)gauges->loads[i].sums[3 + axis];
        }
        torque = vector_subtract(torque, vector_cross(anchor_to_pivot(state), force));
        state->tug = vector_add_scaled(force, kept, state->tug);
        state->tug_torque = vector_add_scaled(torque, kept, state->tug_torque);
    }
}

static mpmrt_status check_gauges(xpbd *self, const turn_gauges *gauges) {
    const world *world = self->pool.base.world;
    if (gauges->deepest > MOST_DEPTH && !self->has_warned) {
        warn(world->errors,
             "at t = %.3g s, material is deep within a rope, cloth or soft body, and is thrown off "
             "or passes through; start it the spacing and half a cell away",
             world->time);
        self->has_warned = true;
    }
    return gauges->top_speed < 1e5 ? MPMRT_OK
                                   : FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                                          "at t = %.9g s, a rope, cloth or soft body has become "
                                          "unstable; give it a shorter dt",
                                          world->time);
}

static mpmrt_status xpbd_before_substeps(system_state *system) {
    xpbd *self = (xpbd *)system;
    world *world = system->world;
    net_pool *pool = pool_of(world);
    substeps next;
    turn_gauges gauges;
    if (world_parts(world, "nets")->count == 0 || pool->interval.span > 0) {
        return MPMRT_OK;
    }
    TRY(clock_plan(world, &next));
    TRY(colliders_load(world, (substeps){0}, false));
    self->plan = plan_turn(world, next.dt);
    if (self->plan.seconds > MOST_STEPS * self->plan.longest_step) {
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "a rope, cloth or soft body needs %.3g steps in one substep; give it more "
                    "compliance, or the simulation a shorter dt",
                    self->plan.seconds / self->plan.longest_step);
    }
    if (self->plan.seconds > 1e-3 * self->plan.span) {
        timer_mark(&world->timer, "nets", 1);
        TRY(xpbd_take_turn(self, &gauges));
        timer_pause(&world->timer);
        timer_collect(&world->timer);
        TRY(check_gauges(self, &gauges));
        tug_colliders(world, &self->plan, &gauges);
        pool->top_speed = gauges.top_speed;
        pool->ahead = self->plan.span;
        world_touch(world);
    }
    pool->interval = (coupling_interval){self->plan.span};
    return gpu_check(world->gpu);
}

static int64_t xpbd_max_substeps(const system_state *system, substeps next) {
    return interval_max_substeps(pool_of(system->world)->interval, next);
}

static void xpbd_tick(system_state *system, substeps taken) {
    net_pool *pool = pool_of(system->world);
    interval_tick(&pool->interval, taken);
    for (int64_t substep = 0; pool->interval.span > 0 && substep < taken.count; substep++) {
        pool->ahead -= taken.dt;
    }
}

static mpmrt_status xpbd_after_substeps(system_state *system, bool must_sync) {
    world *world = system->world;
    coupling_interval *interval = &pool_of(world)->interval;
    if (interval_is_due(*interval, world->last_dt, must_sync)) {
        *interval = (coupling_interval){0};
    }
    return MPMRT_OK;
}

/* ---- Pictures -------------------------------------------------------------------------------- */

static mpmrt_status xpbd_draw(system_state *system, overlay *overlay) {
    xpbd *self = (xpbd *)system;
    const list *nets = world_parts(system->world, "nets");
    size_t total = 0;
    for (size_t i = 0; i < nets->count; i++) {
        total += MARKS_PER_ELEMENT * ((const net *)nets->items[i])->drawn;
    }
    TRY(buffer_reserve(&self->buffers[NET_MARKS], total * GLYPH_BYTES));
    overlay->glyphs = &self->buffers[NET_MARKS];
    for (size_t i = 0; i < nets->count; i++) {
        const net *net = nets->items[i];
        size_t count = MARKS_PER_ELEMENT * net->drawn;
        kernel *kernel = NULL;
        TRY(xpbd_kernel(self, "physics/nets/marks.comp", &kernel));
        kernel_set(kernel, "first_element", (double)net->slices[ELEMENTS].first);
        kernel_set(kernel, "first_mark", (double)overlay->glyph_count);
        kernel_set(kernel, "mark_count", (double)count);
        kernel_set_all(kernel, "color", net->values.color.at);
        kernel_run(kernel, count);
        overlay->glyph_count += count;
    }
    return MPMRT_OK;
}

/* ---- In the scene and the shaders ------------------------------------------------------------ */

static void xpbd_add_columns(const system_state *system, layout *layout) {
    if (system->parts.count > 0) {
        layout_add(layout, "net_push");
    }
}

static mpmrt_status xpbd_bind(system_state *system, kernel *kernel) {
    kernel_offer(kernel, "applies_net_push", system->parts.count > 0);
    return MPMRT_OK;
}

const system_class nets_system = {
    .name = "nets",
    .size = sizeof(xpbd),
    .columns = (const column_def[]){{"net_push", "vecd", PER_AXIS, ACCELERATION | STIFF}, {0}},
    .parts = &net_parts,
    .init = xpbd_init,
    .free = xpbd_free,
    .add_columns = xpbd_add_columns,
    .bind = xpbd_bind,
    .max_dt = nets_max_dt,
    .before_substeps = xpbd_before_substeps,
    .max_substeps = xpbd_max_substeps,
    .tick = xpbd_tick,
    .after_substeps = xpbd_after_substeps,
    .draw = xpbd_draw,
};
