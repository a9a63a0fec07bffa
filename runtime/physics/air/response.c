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

/* The anchor is the centroid unless the body cannot move, so there are no cross terms. */
static spatial_matrix inertia_of(const collider *collider) {
    quaternion rotation = collider->state.kinematics.rotation;
    double mass = collider->state.properties.density * collider->solid.volume;
    double own[3][3];
    collider_inertia(collider, own);
    spatial_matrix inertia = {0};
    for (int axis = 0; axis < 3; axis++) {
        vector unit = {{axis == 0, axis == 1, axis == 2}};
        vector spin = quaternion_turn(quaternion_inverse(rotation), unit);
        vector momentum = {0};
        for (int k = 0; k < 3; k++) {
            momentum = vector_add_scaled(momentum, mass * spin.at[k],
                                         (vector){{own[0][k], own[1][k], own[2][k]}});
        }
        inertia.rows[axis].at[axis] = mass;
        inertia.rows[3 + axis] = spatial_of((vector){0}, quaternion_turn(rotation, momentum));
    }
    return inertia;
}

response response_of(const collider *collider, spatial impulse, const spatial_matrix *added_mass) {
    response response = {impulse, *added_mass};
    if (is_free(&collider->state.properties)) {
        spatial_matrix inertia = inertia_of(collider);
        for (int k = 0; k < 6; k++) {
            inertia.rows[k] = spatial_add_scaled(inertia.rows[k], 1, added_mass->rows[k]);
        }
        response.mobility = spatial_inverse(inertia, collider->state.properties.locks);
    }
    return response;
}

/* Adds a free body's buoyancy to an impulse, and takes off the drag that it has already felt. */
static spatial unexpected(spatial impulse, const collider *collider, double seconds) {
    const world *world = collider->world;
    const collider_state *state = &collider->state;
    double displaced = air_of(world)->values.density * collider->solid.volume;
    vector lift = vector_scale(world->settings.gravity, -seconds * displaced);
    spatial buoyancy =
        is_free(&state->properties) ? load_at(anchor_to_centroid(collider), lift) : (spatial){0};
    spatial drag = spatial_add_scaled(load_at(anchor_to_pivot(state), state->drag), 1,
                                      spatial_of((vector){0}, state->drag_torque));
    impulse = spatial_add_scaled(impulse, 1, buoyancy);
    return spatial_add_scaled(impulse, -1, spatial_scale(drag, seconds));
}

spatial response_change(const response *response, const collider *collider, double seconds) {
    return spatial_times(&response->mobility, unexpected(response->impulse, collider, seconds));
}

spatial response_impulse(const response *response, const collider *collider, double seconds) {
    spatial change = response_change(response, collider, seconds);
    return spatial_add_scaled(response->impulse, -1, spatial_times(&response->added_mass, change));
}

/* ---- Small bodies ---------------------------------------------------------------------------- */

/* The diameter of a ball with the body's radius of gyration, but at most the body's length. */
static double diameter_of(const collider *collider) {
    const solid *solid = &collider->solid;
    double dimension = collider->world->settings.dimension;
    double squared =
        (solid->spread[0][0] + solid->spread[1][1] + solid->spread[2][2]) / solid->volume;
    return fmin(2 * sqrt(squared * (dimension + 2) / dimension), longest_side(collider));
}

/* Drag over slip, in kg/s: Schiller and Naumann's for a sphere, or White's for a cylinder. */
static double resistance_of(const collider *collider, double slip) {
    const air_values *air = &air_of(collider->world)->values;
    double diameter = diameter_of(collider);
    double reynolds = air->density * slip * diameter / air->viscosity;
    if (collider->world->settings.dimension == 2) {
        return air->viscosity / 2 * (reynolds + 10 * cbrt(reynolds));
    }
    return 3 * M_PI * air->viscosity * diameter *
           fmax(1 + 0.15 * pow(reynolds, 0.687), 0.44 / 24 * reynolds);
}

static vector velocity_at(vector arm, spatial motion) {
    return vector_add_scaled(linear_part(motion), 1, vector_cross(angular_part(motion), arm));
}

/* Backward Euler, with the resistance at the slip that the step ends at. The slip falls as the
 * guess of it rises, so their geometric mean converges. */
response response_of_small(const collider *collider, vector velocity, double most_mass,
                           double seconds) {
    enum { ITERATIONS = 16 };
    const kinematics *kinematics = &collider->state.kinematics;
    vector arm = anchor_to_centroid(collider);
    vector slip = vector_subtract(
        velocity, velocity_at(arm, spatial_of(kinematics->velocity, kinematics->spin)));
    double guess = vector_length(slip);
    response response;
    for (int i = 0; i < ITERATIONS; i++) {
        double mass = fmin(seconds * resistance_of(collider, guess), most_mass);
        spatial_matrix added_mass;
        for (int k = 0; k < 6; k++) {
            spatial motion = {0};
            motion.at[k] = mass;
            added_mass.rows[k] = load_at(arm, velocity_at(arm, motion));
        }
        response = response_of(collider, load_at(arm, vector_scale(slip, mass)), &added_mass);
        spatial change = response_change(&response, collider, seconds);
        double left = vector_length(vector_subtract(slip, velocity_at(arm, change)));
        guess = guess > 0 ? sqrt(guess * left) : left;
    }
    return response;
}

/* ---- Applying -------------------------------------------------------------------------------- */

void response_apply(const response *response, collider *collider, double seconds, double lag) {
    collider_state *state = &collider->state;
    kinematics *kinematics = &state->kinematics;
    spatial change = response_change(response, collider, seconds);
    spatial rest = unexpected(response_impulse(response, collider, seconds), collider, seconds);
    vector impulse = linear_part(rest);
    vector twist =
        vector_subtract(angular_part(rest), vector_cross(anchor_to_pivot(state), impulse));
    kinematics->velocity = vector_add_scaled(kinematics->velocity, 1, linear_part(change));
    kinematics->spin = vector_add_scaled(kinematics->spin, 1, angular_part(change));
    state->impulse = vector_add_scaled(state->impulse, 1, impulse);
    state->angular_impulse = vector_add_scaled(state->angular_impulse, 1, twist);
    state->from_air = vector_add_scaled(state->from_air, 1, impulse);
    state->drag = vector_add_scaled(state->drag, 1 / lag, impulse);
    state->drag_torque = vector_add_scaled(state->drag_torque, 1 / lag, twist);
}
