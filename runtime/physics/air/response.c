#include "physics/air/response.h"

static double longest_side(const collider *collider) {
    return vector_largest(bounds_size(collider->region->shape->bounds));
}

bool is_small(const collider *collider, const air *air) {
    return is_free(&collider->state.properties) &&
           longest_side(collider) < 2 * (1 - 1e-6) * fmin(air->spacing[0], air->spacing[1]);
}

vector anchor_to_centroid(const collider *collider) {
    const collider_state *state = &collider->state;
    return quaternion_turn(state->kinematics.rotation,
                           vector_scale(anchor_of(&state->properties), -1));
}

static vector unit_along(int axis) {
    return (vector){{axis == 0, axis == 1, axis == 2}};
}

/* Its anchor is its centroid unless it cannot move, so moving and turning are independent. */
static six_by_six inertia_of(const collider *collider) {
    quaternion rotation = collider->state.kinematics.rotation;
    double mass = collider->state.properties.density * collider->solid.volume;
    double own[3][3];
    collider_inertia(collider, own);
    six_by_six inertia = {0};
    for (int axis = 0; axis < 3; axis++) {
        vector spin = quaternion_turn(quaternion_inverse(rotation), unit_along(axis));
        vector momentum = {0};
        for (int k = 0; k < 3; k++) {
            momentum = vector_add_scaled(momentum, mass * spin.at[k],
                                         (vector){{own[0][k], own[1][k], own[2][k]}});
        }
        inertia.rows[axis].at[axis] = mass;
        inertia.rows[3 + axis] = six_of((vector){0}, quaternion_turn(rotation, momentum));
    }
    return inertia;
}

response response_of(const collider *collider, six impulse, const six_by_six *burden) {
    response response = {impulse, *burden};
    if (is_free(&collider->state.properties)) {
        six_by_six inertia = inertia_of(collider);
        for (int k = 0; k < 6; k++) {
            inertia.rows[k] = six_add_scaled(inertia.rows[k], 1, burden->rows[k]);
        }
        response.mobility = six_inverse(inertia, collider->state.properties.locks);
    }
    return response;
}

six buoyancy_of(const collider *collider, double seconds) {
    const world *world = collider->world;
    double displaced = air_of(world)->state.values.density * collider->solid.volume;
    vector impulse = vector_scale(world->settings.gravity, -seconds * displaced);
    return is_free(&collider->state.properties) ? six_at(anchor_to_centroid(collider), impulse)
                                                : (six){0};
}

/* What it has had in place of the true impulse. */
static six expected_by(const collider *collider, double seconds) {
    const collider_state *state = &collider->state;
    six drag = six_add_scaled(six_at(anchor_to_pivot(state), state->drag), 1,
                              six_of((vector){0}, state->drag_torque));
    return six_scale(drag, seconds);
}

static six unexpected(six impulse, const collider *collider, double seconds) {
    impulse = six_add_scaled(impulse, 1, buoyancy_of(collider, seconds));
    return six_add_scaled(impulse, -1, expected_by(collider, seconds));
}

six response_change(const response *response, const collider *collider, double seconds) {
    return six_times(&response->mobility, unexpected(response->impulse, collider, seconds));
}

six response_impulse(const response *response, const collider *collider, double seconds) {
    six change = response_change(response, collider, seconds);
    return six_add_scaled(response->impulse, -1, six_times(&response->burden, change));
}

/* ---- Small bodies ---------------------------------------------------------------------------- */

/* Of the ball with its radius of gyration, if that is no larger than it. */
static double diameter_of(const collider *collider) {
    const solid *solid = &collider->solid;
    double dimension = collider->world->settings.dimension;
    double squared =
        (solid->spread[0][0] + solid->spread[1][1] + solid->spread[2][2]) / solid->volume;
    return fmin(2 * sqrt(squared * (dimension + 2) / dimension), longest_side(collider));
}

/* The drag over the slip, in kg/s: a sphere's as in physics/air/grain.glsl, or a cylinder's by
 * White. */
static double resistance_of(const collider *collider, double slip) {
    const air_values *air = &air_of(collider->world)->state.values;
    double diameter = diameter_of(collider);
    double reynolds = air->density * slip * diameter / air->viscosity;
    if (collider->world->settings.dimension == 2) {
        return air->viscosity / 2 * (reynolds + 10 * cbrt(reynolds));
    }
    return 3 * M_PI * air->viscosity * diameter *
           fmax(1 + 0.15 * pow(reynolds, 0.687), 0.44 / 24 * reynolds);
}

static vector velocity_at(vector arm, six motion) {
    return vector_add_scaled(six_along(motion), 1, vector_cross(six_about(motion), arm));
}

/* Backward Euler, with the resistance at the slip that the step ends at. The slip falls as the
 * guess of it rises, so their geometric mean converges. */
response response_of_small(const collider *collider, vector velocity, double most_mass,
                           double seconds) {
    enum { ITERATIONS = 16 };
    const kinematics *kinematics = &collider->state.kinematics;
    vector arm = anchor_to_centroid(collider);
    vector slip =
        vector_subtract(velocity, velocity_at(arm, six_of(kinematics->velocity, kinematics->spin)));
    double guess = vector_length(slip);
    response response;
    for (int i = 0; i < ITERATIONS; i++) {
        double mass = fmin(seconds * resistance_of(collider, guess), most_mass);
        six_by_six burden;
        for (int k = 0; k < 6; k++) {
            six motion = {0};
            motion.at[k] = mass;
            burden.rows[k] = six_at(arm, velocity_at(arm, motion));
        }
        response = response_of(collider, six_at(arm, vector_scale(slip, mass)), &burden);
        six change = response_change(&response, collider, seconds);
        double left = vector_length(vector_subtract(slip, velocity_at(arm, change)));
        guess = guess > 0 ? sqrt(guess * left) : left;
    }
    return response;
}

/* ---- Applying -------------------------------------------------------------------------------- */

void response_apply(const response *response, collider *collider, double seconds, double lag) {
    collider_state *state = &collider->state;
    kinematics *kinematics = &state->kinematics;
    six change = response_change(response, collider, seconds);
    six rest = unexpected(response_impulse(response, collider, seconds), collider, seconds);
    vector impulse = six_along(rest);
    vector twist = vector_subtract(six_about(rest), vector_cross(anchor_to_pivot(state), impulse));
    kinematics->velocity = vector_add_scaled(kinematics->velocity, 1, six_along(change));
    kinematics->spin = vector_add_scaled(kinematics->spin, 1, six_about(change));
    state->impulse = vector_add_scaled(state->impulse, 1, impulse);
    state->twist = vector_add_scaled(state->twist, 1, twist);
    state->from_air = vector_add_scaled(state->from_air, 1, impulse);
    state->drag = vector_add_scaled(state->drag, 1 / lag, impulse);
    state->drag_torque = vector_add_scaled(state->drag_torque, 1 / lag, twist);
}
