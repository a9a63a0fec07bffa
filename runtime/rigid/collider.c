#include "rigid/collider.h"

double furthest_corner(bounds box, vector from) {
    vector arm = {0};
    for (int axis = 0; axis < from.size; axis++) {
        arm.at[axis] = fmax(box.max.at[axis] - from.at[axis], from.at[axis] - box.min.at[axis]);
    }
    return vector_length(arm);
}

/* Returns a substep's worth of a velocity or a spin, and zeroes the rate when its time is up. */
static vector integrate_rate(vector *rate, double *seconds_left, double dt) {
    vector change = vector_scale(*rate, fmin(dt, *seconds_left));
    *seconds_left -= dt;
    if (*seconds_left < 1e-6 * dt) {
        *rate = (vector){.size = rate->size};
        *seconds_left = INFINITY;
    }
    return change;
}

void kinematics_advance(kinematics *motion, double dt) {
    vector shift = integrate_rate(&motion->velocity, &motion->moving_left, dt);
    vector angle = integrate_rate(&motion->spin, &motion->turning_left, dt);
    motion->position = vector_add_scaled(motion->position, 1, shift);
    motion->rotation = quaternion_turned(motion->rotation, angle);
    motion->angle += angle.at[2];
}

void collider_inertia(const collider *collider, double inertia[3][3]) {
    const solid *solid = &collider->solid;
    vector anchor = anchor_of(&collider->state.properties);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            double shift = (i == j) * vector_dot(anchor, anchor) - anchor.at[i] * anchor.at[j];
            inertia[i][j] = solid->inertia[i][j] / solid->volume + shift;
        }
    }
}

double collider_reach(const collider *collider) {
    return collider->radius + vector_length(anchor_of(&collider->state.properties));
}

double collider_arm(const collider *collider) {
    double in_domain = furthest_corner(collider->world->settings.domain, collider_anchor(collider));
    return fmin(collider_reach(collider), in_domain);
}

/* A collider wraps only if it lies within half a period of its anchor, so that the nearest image of
 * the anchor is always the right one. */
vector collider_period(const collider *collider) {
    const settings *settings = &collider->world->settings;
    const properties *properties = &collider->state.properties;
    const kinematics *kinematics = &collider->state.kinematics;
    bool turns = is_free(properties) || vector_length(kinematics->spin) > 0 ||
                 vector_length(quaternion_axis(kinematics->rotation)) > 0;
    vector anchor = vector_add_scaled(collider->solid.centroid, 1, anchor_of(properties));
    bounds box = collider->region->shape->bounds;
    vector period = {0};
    for (int axis = 0; axis < settings->dimension; axis++) {
        double length = settings->lattice.period[axis] * settings->lattice.block * settings->dx;
        double reach = fmax(box.max.at[axis] - anchor.at[axis], anchor.at[axis] - box.min.at[axis]);
        period.at[axis] = (turns ? collider_reach(collider) : reach) < length / 2 ? length : 0;
    }
    return period;
}

double collider_speed(const collider *collider) {
    const kinematics *kinematics = &collider->state.kinematics;
    return vector_length(kinematics->velocity) +
           collider_arm(collider) * vector_length(kinematics->spin);
}

/* Bounds the winds' acceleration of a body with this velocity. A body that would reach a wind's
 * speed within a cell counts as needing a whole cell. */
static double winds_acceleration(const world *world, vector velocity) {
    const collider_table *table = world->collider_table;
    double sum = 0;
    for (const wind *wind = table->winds; wind < table->winds + table->wind_count; wind++) {
        double slip = vector_length(vector_subtract(wind->velocity, velocity));
        sum += slip * fmin(wind->drag, slip / world->settings.dx);
    }
    return sum;
}

double collider_acceleration(const collider *collider) {
    const collider_state *state = &collider->state;
    const properties *properties = &state->properties;
    const solid *solid = &collider->solid;
    if (!is_free(properties)) {
        return 0;
    }
    double least_inertia = solid->inertia[2][2];
    for (int axis = 0; collider->world->settings.dimension == 3 && axis < 2; axis++) {
        least_inertia = fmin(least_inertia, solid->inertia[axis][axis]);
    }
    double force = vector_length(properties->applied_force) + vector_length(state->magnetic_force) +
                   vector_length(state->drag);
    double torque = vector_length(properties->applied_torque) +
                    vector_length(state->magnetic_torque) + vector_length(state->drag_torque);
    double by_density = force / solid->volume + collider_arm(collider) * torque / least_inertia;
    return by_density / properties->density +
           winds_acceleration(collider->world, state->kinematics.velocity);
}

/* Whether a free body is far outside the domain, and moving away from it. */
static bool has_escaped(const collider *collider) {
    bounds domain = collider->world->settings.domain;
    vector offset = vector_subtract(collider_anchor(collider), bounds_middle(domain));
    vector period = collider_period(collider);
    for (int axis = 0; axis < 3; axis++) {
        offset.at[axis] *= period.at[axis] == 0;
    }
    return is_free(&collider->state.properties) &&
           vector_length(offset) - collider_reach(collider) > vector_length(bounds_size(domain)) &&
           vector_dot(offset, collider->state.kinematics.velocity) > 0;
}

void colliders_extrema(const world *world, double *speed, double *acceleration) {
    *speed = *acceleration = 0;
    FOR_EACH(const collider, each, &world->colliders) {
        if (!has_escaped(each)) { /* or an endless fall would shorten the substeps for ever */
            *speed = fmax(*speed, collider_speed(each));
            *acceleration = fmax(*acceleration, collider_acceleration(each));
        }
    }
}

bool colliders_have_thin(const world *world) {
    FOR_EACH(const collider, each, &world->colliders) {
        if (is_thin(each)) {
            return true;
        }
    }
    return false;
}

static bool stays_where_made(const collider *collider) {
    const collider_state *state = &collider->state;
    vector made_at = vector_add_scaled(collider->solid.centroid, 1, anchor_of(&state->properties));
    double shift = vector_length(vector_subtract(collider_anchor(collider), made_at));
    return !is_free(&state->properties) && collider_speed(collider) == 0 &&
           vector_length(quaternion_axis(state->kinematics.rotation)) == 0 &&
           shift < 1e-3 * collider->world->settings.dx;
}

mpmrt_status colliders_note_moves(system_state *system) {
    FOR_EACH(collider, each, &system->world->colliders) {
        if (each->thinness == THIN_IF_MOVED && !is_thin(each) && !stays_where_made(each)) {
            each->state.has_moved = true;
            world_touch(system->world);
        }
    }
    return MPMRT_OK;
}
