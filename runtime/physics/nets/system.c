/* The nets' system. At the start of each coupling interval, the knots advance to its end. */

#include "physics/nets/xpbd.h"
#include "rigid/collider_table.h"
#include "step/clock.h"
#include "world/glyph_shared.h"

enum { MAX_STEPS = 100000 }; /* of the knots, in one interval */

static const double MAX_TRAVEL = 0.04; /* of a knot in a step, as a share of the spacing */
static const double MAX_DEPTH = 0.6;   /* in a knot's reach; a deeper particle may pass through */

static void xpbd_init(system_state *system) {
    xpbd *self = (xpbd *)system;
    world *world = system->world;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        self->buffers[i] =
            buffer_named(world->gpu, i == NET_GLYPHS ? NULL : &world->memory, "nets");
    }
    for (int i = 0; i < NET_BUFFERS; i++) {
        self->pool.buffers[i] = world_buffer(world, "nets");
    }
    relay_init(&self->relay, world->gpu, &world->memory);
    bins_init(&self->at_start, world->gpu, &world->memory, world->settings.dimension);
    bins_init(&self->latest, world->gpu, &world->memory, world->settings.dimension);
}

static void xpbd_free(system_state *system) {
    xpbd *self = (xpbd *)system;
    for (int i = 0; i < XPBD_BUFFERS; i++) {
        buffer_release(&self->buffers[i]);
    }
    for (int i = 0; i < NET_BUFFERS; i++) {
        buffer_release(&self->pool.buffers[i]);
    }
    relay_free(&self->relay);
    bins_free(&self->at_start);
    bins_free(&self->latest);
}

/* ---- Stepping -------------------------------------------------------------------------------- */

/* A free body meets the nets once in a substep, which must be short enough for their springs. It
 * may hang by one knot of a rope, or by a row of knots of any other net. */
static double xpbd_max_dt(const system_state *system) {
    double stiffness = 0;
    double lightest = INFINITY;
    FOR_EACH(const net, each, &system->parts) {
        double count = (double)each->slices[KNOTS].count;
        stiffness += each->mass / (each->kind == NET_ROPE ? count : sqrt(count)) * NET_STABLE /
                     (2 * pow(each->values.dt, 2));
    }
    FOR_EACH(const collider, body, &system->world->colliders) {
        if (stiffness > 0 && is_free(&body->state.properties)) {
            lightest = fmin(lightest, body->state.properties.density * body->solid.volume);
        }
    }
    return 0.5 * sqrt(lightest / stiffness);
}

/* The substeps in which a spring to a particle responds. Material sinks into a knot's reach by no
 * greater share if this time grows with the reach. It stops at 3, since a spring that is held for
 * half the period of the material's shortest waves would feed them. */
static int contact_substeps(const world *world) {
    double reach = INFINITY; /* in cells; it is 1.5 by default */
    FOR_EACH(const net, each, &pool_of(world)->base.parts) {
        reach = fmin(reach, each->values.spacing / world->settings.dx + CONTACT_MARGIN);
    }
    return reach >= 2.25 ? 3 : 2;
}

/* A free body meets the nets in every substep. */
static interval_plan plan_interval(const world *world, double dt) {
    const net_pool *pool = pool_of(world);
    bool is_long = world->particles.count > 0 && !world->collider_table->has_bodies;
    double contact_time = (is_long ? contact_substeps(world) : 2) * dt;
    interval_plan plan = {clock_fit_span(world, is_long ? contact_time + dt / 2 : dt, dt),
                          .contact_time = contact_time, .longest_step = INFINITY};
    plan.span = fmax(plan.span, pool->ahead);
    plan.seconds = plan.span - pool->ahead;
    double speed = pool->top_speed + vector_length(world->settings.gravity) * plan.span;
    FOR_EACH(const net, each, &pool->base.parts) {
        double step = fmin(each->values.dt, MAX_TRAVEL * each->values.spacing / speed);
        plan.longest_step = fmin(plan.longest_step, step);
        plan.widest_spacing = fmax(plan.widest_spacing, each->values.spacing);
        plan.total_mass += each->mass;
        plan.knots += each->slices[KNOTS].count;
    }
    return plan;
}

/* Spreads the knots' impulse over the span, with what is left of the last interval's impulse. */
static void load_colliders(const world *world, const interval_plan *plan,
                           const net_results *results) {
    double unit = plan->total_mass / (NET_LOAD_UNITS * plan->span);
    double kept = pool_of(world)->ahead / plan->span;
    for (size_t i = 0; i < world->colliders.count; i++) {
        collider_state *state = &((collider *)world->colliders.items[i])->state;
        vector force = {0};
        vector torque = {0};
        for (int axis = 0; axis < 3; axis++) {
            force.at[axis] = unit * (double)results->loads[i].sums[axis];
            torque.at[axis] = unit * (double)results->loads[i].sums[3 + axis];
        }
        torque = vector_subtract(torque, vector_cross(anchor_to_pivot(state), force));
        state->nets_force = vector_add_scaled(force, kept, state->nets_force);
        state->nets_torque = vector_add_scaled(torque, kept, state->nets_torque);
    }
}

static mpmrt_status check_results(xpbd *self, const net_results *results) {
    const world *world = self->pool.base.world;
    if (results->extrema.deepest > MAX_DEPTH && !self->has_warned) {
        warn(world->errors,
             "at t = %.3g s, material is deep within a rope, cloth or soft body, and is thrown off "
             "or passes through; start it the spacing and half a cell away",
             world->time);
        self->has_warned = true;
    }
    return results->extrema.top_speed < 1e5
               ? MPMRT_OK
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
    net_results results;
    if (system->parts.count == 0 || pool->interval.span > 0) {
        return MPMRT_OK;
    }
    TRY(clock_plan(world, &next));
    TRY(colliders_load(world, (substeps){0}, false));
    self->plan = plan_interval(world, next.dt);
    if (self->plan.seconds > MAX_STEPS * self->plan.longest_step) {
        return FAIL(world->errors, MPMRT_ERROR_SIMULATION,
                    "a rope, cloth or soft body needs %.3g steps in one substep; give it more "
                    "compliance, or the simulation a shorter dt",
                    self->plan.seconds / self->plan.longest_step);
    }
    if (self->plan.seconds > 1e-3 * self->plan.span) {
        timer_mark(&world->timer, "nets", 1);
        TRY(xpbd_advance(self, &results));
        timer_pause(&world->timer);
        TRY(check_results(self, &results));
        load_colliders(world, &self->plan, &results);
        pool->top_speed = results.extrema.top_speed;
        pool->ahead = self->plan.span;
        /* Free bodies' loads count in the solver's plan. The particles' springs do not. */
        if (world->collider_table->has_bodies) {
            world_touch(world);
        }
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
    coupling_interval *interval = &pool_of(system->world)->interval;
    if (interval_is_due(*interval, system->world->last_dt, must_sync)) {
        *interval = (coupling_interval){0};
    }
    return MPMRT_OK;
}

/* ---- Pictures -------------------------------------------------------------------------------- */

static mpmrt_status xpbd_draw(system_state *system, overlay *overlay) {
    xpbd *self = (xpbd *)system;
    size_t total = 0;
    FOR_EACH(const net, each, &system->parts) {
        total += GLYPHS_PER_ELEMENT * each->drawn;
    }
    TRY(buffer_reserve(&self->buffers[NET_GLYPHS], total * sizeof(glyph)));
    overlay->glyphs = &self->buffers[NET_GLYPHS];
    FOR_EACH(const net, each, &system->parts) {
        size_t count = GLYPHS_PER_ELEMENT * each->drawn;
        kernel *kernel = NULL;
        TRY(xpbd_kernel(self, "physics/nets/glyphs.comp", NULL, &kernel));
        kernel_set(kernel, "first_element", (double)each->slices[ELEMENTS].first);
        kernel_set(kernel, "first_glyph", (double)overlay->glyph_count);
        kernel_set(kernel, "glyph_count", (double)count);
        kernel_set_all(kernel, "color", each->values.color.at);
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
    .request_kernels = xpbd_request_kernels,
    .max_dt = xpbd_max_dt,
    .before_substeps = xpbd_before_substeps,
    .max_substeps = xpbd_max_substeps,
    .tick = xpbd_tick,
    .after_substeps = xpbd_after_substeps,
    .draw = xpbd_draw,
};
