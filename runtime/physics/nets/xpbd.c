#include "physics/nets/xpbd.h"

#include "physics/nets/net.h"
#include "physics/nets/passes.h"
#include "step/clock.h"

/* The substeps of a turn, while there are particles to hold back. */
enum { TURN_SUBSTEPS = 2, MARKS_PER_ELEMENT = 9, MOST_STEPS = 100000 };

/* Of the spacing: how far a knot may go in a step. */
static const double MOST_TRAVEL = 0.04;

/* Of a knot's reach: a particle deeper than this may be through the weave. */
static const double MOST_DEPTH = 0.6;

static void xpbd_init(system_state *system_state) {
    xpbd *self = (xpbd *)system_state;
    world *world = system_state->world;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        self->buffers[i] = buffer_named(world->gpu, i == NET_MARKS ? NULL : &world->memory, "nets");
    }
    bins_init(&self->at_start, world->gpu, &world->memory, world->settings.dimension);
    bins_init(&self->lately, world->gpu, &world->memory, world->settings.dimension);
}

static void xpbd_free(system_state *system_state) {
    xpbd *self = (xpbd *)system_state;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        buffer_release(&self->buffers[i]);
    }
    bins_free(&self->at_start);
    bins_free(&self->lately);
}

/* ---- A turn ---------------------------------------------------------------------------------- */

static turn_plan plan_turn(const world *world, double dt) {
    const net_pool *pool = &world->pool;
    bool is_long = world->particles.count > 0 && !world->collider_table.has_bodies;
    turn_plan plan = {clock_fit_span(world, (is_long ? TURN_SUBSTEPS : 1) * dt, dt),
                      .contact_time = TURN_SUBSTEPS * dt, .longest_step = INFINITY};
    plan.span = fmax(plan.span, pool->ahead);
    plan.seconds = plan.span - pool->ahead;
    double speed = pool->top_speed + vector_length(world->settings.gravity) * plan.span;
    for (size_t i = 0; i < world->nets.count; i++) {
        const net *net = world->nets.items[i];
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
    double kept = world->pool.ahead / plan->span;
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
    const world *world = self->base.world;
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

static mpmrt_status xpbd_lead(system_state *system_state) {
    xpbd *self = (xpbd *)system_state;
    world *world = system_state->world;
    net_pool *pool = &world->pool;
    substeps next;
    turn_gauges gauges;
    if (world->nets.count == 0 || pool->turn.span > 0) {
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
    pool->turn = (turn){self->plan.span};
    return gpu_check(world->gpu);
}

static int64_t xpbd_allow(const system_state *system_state, substeps next) {
    return turn_allow(system_state->world->pool.turn, next);
}

static void xpbd_tick(system_state *system_state, substeps taken) {
    net_pool *pool = &system_state->world->pool;
    turn_tick(&pool->turn, taken);
    for (int64_t substep = 0; pool->turn.span > 0 && substep < taken.count; substep++) {
        pool->ahead -= taken.dt;
    }
}

static mpmrt_status xpbd_follow(system_state *system_state, bool must) {
    world *world = system_state->world;
    turn *turn = &world->pool.turn;
    if (turn->elapsed > 0 && (must || turn_is_over(*turn, world->last_dt))) {
        *turn = (struct turn){0};
    }
    return MPMRT_OK;
}

/* ---- Pictures -------------------------------------------------------------------------------- */

static mpmrt_status xpbd_sketch(system_state *system_state, int field_lines, sketch *sketch) {
    (void)field_lines;
    xpbd *self = (xpbd *)system_state;
    const list *nets = &system_state->world->nets;
    size_t total = 0;
    for (size_t i = 0; i < nets->count; i++) {
        total += MARKS_PER_ELEMENT * ((const net *)nets->items[i])->drawn;
    }
    TRY(buffer_reserve(&self->buffers[NET_MARKS], total * MARK_BYTES));
    sketch->marks = &self->buffers[NET_MARKS];
    for (size_t i = 0; i < nets->count; i++) {
        const net *net = nets->items[i];
        size_t count = MARKS_PER_ELEMENT * net->drawn;
        kernel *kernel = NULL;
        TRY(xpbd_kernel(self, "physics/nets/marks.comp", &kernel));
        kernel_set(kernel, "first_element", (double)net->slices[ELEMENTS].first);
        kernel_set(kernel, "first_mark", (double)sketch->count);
        kernel_set(kernel, "mark_count", (double)count);
        kernel_set_all(kernel, "color", net->values.color.at);
        kernel_run(kernel, count);
        sketch->count += count;
    }
    return MPMRT_OK;
}

const system_class xpbd_class = {sizeof(xpbd), xpbd_init, xpbd_free,   xpbd_lead,
                                 xpbd_allow,   xpbd_tick, xpbd_follow, xpbd_sketch};
