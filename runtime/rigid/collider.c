#include "rigid/collider.h"

#include <stdlib.h>

#include "rigid/collider_table.h"
#include "scene/winds.h"

/* ---- Making ---------------------------------------------------------------------------------- */

static double furthest_corner(bounds box, vector from) {
    vector arm = {0};
    for (int axis = 0; axis < from.size; axis++) {
        arm.at[axis] = fmax(box.max.at[axis] - from.at[axis], from.at[axis] - box.min.at[axis]);
    }
    return vector_length(arm);
}

static mpmrt_status take_shape(collider *made, const shape *shape) {
    world *world = made->world;
    made->solid = (solid){INFINITY, shape_middle(shape)};
    if (made->role == ROLE_COLLIDER) {
        TRY(shape_check_size(world, shape));
        TRY(measure_solid(world, shape, &made->solid));
        TRY(measure_is_thin(world, shape, &made->is_thin));
    }
    vector centroid = made->solid.centroid;
    vector zero = {.size = centroid.size};
    made->radius = furthest_corner(shape->bounds, centroid);
    made->state.properties = (properties){.density = NAN, .applied_force = zero, .pivot = zero};
    made->state.kinematics =
        (kinematics){.position = vector_subtract(centroid, world->settings.domain.min),
                     .velocity = zero,
                     .rotation = quaternion_about_z(0),
                     .moving_left = INFINITY,
                     .turning_left = INFINITY};
    return (made->role == ROLE_SINK ? region_create_filled : region_create)(world, shape, centroid,
                                                                            &made->region);
}

mpmrt_status collider_make(world *world, role role, const shape *shape, collider **made) {
    if (world->colliders.count == MAX_COLLIDERS) {
        return REFUSE(world->errors,
                      "a simulation may have %d colliders, sinks and moved walls at a time; join "
                      "shapes that move together with +",
                      MAX_COLLIDERS);
    }
    collider *draft = malloc(sizeof *draft);
    if (!draft) {
        return OUT_OF_MEMORY(world->errors);
    }
    *draft = (collider){world, role, 1};
    for (size_t i = 0; i < world->all_colliders.count; i++) {
        draft->id += ((const collider *)world->all_colliders.items[i])->role == role;
    }
    mpmrt_status status = take_shape(draft, shape);
    if (status) {
        collider_free(draft);
        return status;
    }
    *made = draft;
    return MPMRT_OK;
}

static void release_shape(collider *collider) {
    region_free(collider->world, collider->region);
    collider->region = NULL;
    mpmrt_array_free(&collider->surface);
    soup_free(&collider->mesh);
}

void collider_free(void *collider) {
    release_shape(collider);
    free(collider);
}

void colliders_extend_layout(const world *world, layout *layout) {
    if (world->colliders.count > 0) {
        layout_add(layout, "grip", world->settings.dimension);
    }
}

/* For the last in the world's list. A wall begins at the domain's face, with nothing inside it. */
static mpmrt_status make_room(world *world, role role) {
    layout layout = world->particles.layout;
    colliders_extend_layout(world, &layout);
    TRY(list_reserve(&world->all_colliders, world->errors));
    TRY(world_reserve(world, &layout, world->particles.count));
    world->collider_table.has_points = false;
    size_t removed = 0;
    return role == ROLE_WALL
               ? MPMRT_OK
               : colliders_clear_inside(world, world->colliders.count - 1, 0, &removed);
}

mpmrt_status collider_enter(collider *collider) {
    world *world = collider->world;
    mpmrt_status status = list_reserve(&world->colliders, world->errors);
    if (!status) {
        list_append(&world->colliders, collider);
        status = make_room(world, collider->role);
        if (status) {
            collider_withdraw(collider);
        }
    }
    if (status) {
        collider_free(collider);
        return status;
    }
    list_append(&world->all_colliders, collider);
    world_rearrange(world);
    world_end_hold(world);
    return MPMRT_OK;
}

void collider_withdraw(void *collider) {
    world *world = ((struct collider *)collider)->world;
    list_remove(&world->colliders, collider);
    release_shape(collider);
    world->collider_table.has_points = false;
    world_rearrange(world);
    world_end_hold(world);
}

/* ---- Sinks ----------------------------------------------------------------------------------- */

mpmrt_status sink_create(world *world, const mpmrt_entry *settings, collider **created) {
    static const param params[] = {{"shape", PARAM_VALUE, 0, 0, ANY, "", "a shape, such as a box",
                                    PARAM_REQUIRED, .kinds = KIND(HANDLE)}};
    mpmrt_value given;
    const shape *shape = NULL;
    TRY(params_create(PARAM_TABLE("sink", params), world->errors, settings, 0, &given));
    TRY(shape_find(&world->host->registry, given.handle, world->settings.dimension, &shape));
    TRY(collider_make(world, ROLE_SINK, shape, created));
    return collider_enter(*created);
}

static mpmrt_status sink_report(void *object, const char *key, report *report) {
    (void)key;
    report_add(report, "id", MPMRT_INTEGER(((const collider *)object)->id));
    return MPMRT_OK;
}

const object_class sink_class = {"sink", sink_report, NULL, NULL, collider_withdraw};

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
