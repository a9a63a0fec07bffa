#include "rigid/collider.h"

double furthest_corner(bounds box, vector from) {
    vector arm = {0};
    for (int axis = 0; axis < from.size; axis++) {
        arm.at[axis] = fmax(box.max.at[axis] - from.at[axis], from.at[axis] - box.min.at[axis]);
    }
    return vector_length(arm);
}

/* ---- Motion ---------------------------------------------------------------------------------- */

/* Gives the way over a substep, and stops the rate when its time is up. */
static vector run_down(vector *rate, double *left, double dt) {
    vector way = vector_scale(*rate, fmin(dt, *left));
    *left -= dt;
    if (*left < 1e-6 * dt) {
        *rate = (vector){.size = rate->size};
        *left = INFINITY;
    }
    return way;
}

void kinematics_advance(kinematics *kinematics, double dt) {
    vector way = run_down(&kinematics->velocity, &kinematics->moving_left, dt);
    vector angle = run_down(&kinematics->spin, &kinematics->turning_left, dt);
    kinematics->position = vector_add_scaled(kinematics->position, 1, way);
    kinematics->rotation = quaternion_turned(kinematics->rotation, angle);
    kinematics->angle += angle.at[2];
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
    bounds domain = collider->world->settings.domain;
    vector anchor = vector_add_scaled(domain.min, 1, collider->state.kinematics.position);
    return fmin(collider_reach(collider), furthest_corner(domain, anchor));
}

/* It must lie within half of that length from its anchor, so that one image is the nearest. */
vector collider_lap(const collider *collider) {
    const settings *settings = &collider->world->settings;
    const properties *properties = &collider->state.properties;
    const kinematics *kinematics = &collider->state.kinematics;
    bool turns = is_free(properties) || vector_length(kinematics->spin) > 0 ||
                 vector_length(quaternion_axis(kinematics->rotation)) > 0;
    vector anchor = vector_add_scaled(collider->solid.centroid, 1, anchor_of(properties));
    bounds box = collider->region->shape->bounds;
    vector lap = {0};
    for (int axis = 0; axis < settings->dimension; axis++) {
        double length = settings->lattice.period[axis] * settings->lattice.block * settings->dx;
        double reach = fmax(box.max.at[axis] - anchor.at[axis], anchor.at[axis] - box.min.at[axis]);
        lap.at[axis] = (turns ? collider_reach(collider) : reach) < length / 2 ? length : 0;
    }
    return lap;
}

double collider_speed(const collider *collider) {
    const kinematics *kinematics = &collider->state.kinematics;
    return vector_length(kinematics->velocity) +
           collider_arm(collider) * vector_length(kinematics->spin);
}

/* ---- All of them ----------------------------------------------------------------------------- */

bool colliders_have_thin(const world *world) {
    for (size_t i = 0; i < world->colliders.count; i++) {
        if (((const collider *)world->colliders.items[i])->is_thin) {
            return true;
        }
    }
    return false;
}

/* The most that the winds give a body with this velocity. A body that takes up a wind within a cell
 * counts as taking a cell. */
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
    double least_inertia = solid->inertia[2][2];
    for (int axis = 0; collider->world->settings.dimension == 3 && axis < 2; axis++) {
        least_inertia = fmin(least_inertia, solid->inertia[axis][axis]);
    }
    double force = vector_length(properties->applied_force) + vector_length(state->pull) +
                   vector_length(state->drag);
    double torque = vector_length(properties->applied_torque) + vector_length(state->pull_torque) +
                    vector_length(state->drag_torque);
    return is_free(properties)
               ? (force / solid->volume + collider_arm(collider) * torque / least_inertia) /
                         properties->density +
                     winds_acceleration(collider->world, state->kinematics.velocity)
               : 0;
}

void colliders_extrema(const world *world, double *speed, double *acceleration) {
    bounds domain = world->settings.domain;
    *speed = *acceleration = 0;
    for (size_t i = 0; i < world->colliders.count; i++) {
        const collider *collider = world->colliders.items[i];
        const properties *properties = &collider->state.properties;
        const kinematics *kinematics = &collider->state.kinematics;
        vector anchor = vector_add_scaled(domain.min, 1, kinematics->position);
        double size = collider_reach(collider);

        /* One that has fallen out of the domain for good must not shorten the step for ever. */
        vector from_middle = vector_subtract(anchor, bounds_middle(domain));
        vector lap = collider_lap(collider);
        for (int axis = 0; axis < 3; axis++) {
            from_middle.at[axis] *= lap.at[axis] == 0;
        }
        double distance = vector_length(from_middle) - size - vector_length(bounds_size(domain));
        if (distance > 0 && vector_dot(from_middle, kinematics->velocity) > 0 &&
            is_free(properties)) {
            continue;
        }
        *speed = fmax(*speed, collider_speed(collider));
        *acceleration = fmax(*acceleration, collider_acceleration(collider));
    }
}
