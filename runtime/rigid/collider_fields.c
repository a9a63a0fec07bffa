#include "rigid/collider_fields.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/spelling.h"
#include "rigid/collider_list.h"
#include "shapes/operations.h"

static const double DEGREE = M_PI / 180;
static const char *const lock_names[] = {"x", "y", "z", "rx", "ry", "rz"};

/* Stands for a load that has not been measured, and makes the contacts softest for one substep. */
static const double UNKNOWN_LOAD = 1e20;

typedef struct fields {
    properties properties;
    vector pivot, position, velocity, spin;
    double degrees, over;
    mpmrt_value shape, rotation, lock;
} fields;

#define AT(member) offsetof(fields, member)
#define LIVE (PARAM_LIVE | PARAM_OPTIONAL)

/* The indices of the first keys. Those up to TORQUE are about rotation, and are numbers in 2D. */
enum { ROTATION, SPIN, TORQUE, POSITION };
static const param params[] = {
    {"rotation", PARAM_VALUE, AT(rotation), 0, ANY, "degrees", "a quaternion { x, y, z, w }", LIVE,
     .kinds = KIND(ARRAY)},
    {"angular_velocity", PARAM_VECTOR, AT(spin), 0, ANY, "rad/s",
     "the spin about the pivot, a number in 2D; by default, 0", LIVE},
    {"applied_torque", PARAM_VECTOR, AT(properties.applied_torque), 0, ANY, "N m",
     "a torque on a free body", LIVE},
    {"position", PARAM_VECTOR, AT(position), 0, ANY, "m", "where the pivot is", LIVE},
    {"pivot", PARAM_VECTOR, AT(pivot), 0, ANY, "m",
     "the point that it turns about; by default, the centroid, or a plane's point", LIVE},
    {"velocity", PARAM_VECTOR, AT(velocity), 0, ANY, "m/s", "the pivot's velocity; by default, 0",
     LIVE},
    {"friction", PARAM_NUMBER, AT(properties.friction), 0, NON_NEGATIVE, "",
     "Coulomb's coefficient; by default, 0", LIVE},
    {"sticky", PARAM_BOOLEAN, AT(properties.sticky), 0, ANY, "",
     "whether material that touches it neither slides nor parts; by default, false", LIVE},
    {"keep_particles", PARAM_BOOLEAN, AT(properties.keep_particles), 0, ANY, "",
     "whether it clamps the particles inside it; by default, false", LIVE},
    {"density", PARAM_NUMBER, AT(properties.density), 0, POSITIVE, "kg/m^3",
     "makes it a free rigid body of this density", LIVE},
    {"applied_force", PARAM_VECTOR, AT(properties.applied_force), 0, ANY, "N",
     "a force on a free body, at the pivot", LIVE},
    {"lock", PARAM_VALUE, AT(lock), 0, ANY, "", "a list of axes, such as { 'x', 'rz' }", LIVE,
     .kinds = KIND(TEXT) | KIND(ARRAY)},
    {"temperature", PARAM_NUMBER, AT(properties.temperature), 0, POSITIVE, "K",
     "the temperature of its surface; by default, it insulates", LIVE | PARAM_CLEARABLE},
    {"color", PARAM_COLOR, AT(properties.color), 0, ANY, "", "its colour in pictures", LIVE},
    {"opacity", PARAM_NUMBER, AT(properties.opacity), 0, RANGE(0, 1), "",
     "its opacity in pictures, where 0 hides it; by default, 0.4, or 1 for a free body", LIVE},
    {"shape", PARAM_VALUE, AT(shape), 0, ANY, "", "a shape, such as a box", PARAM_REQUIRED,
     .kinds = KIND(HANDLE)},
};

typedef struct keys {
    param params[COUNT_OF(params)];
} keys;

static keys keys_for(const world *world) {
    keys keys;
    memcpy(keys.params, params, sizeof params);
    for (int i = ROTATION; world->settings.dimension == 2 && i <= TORQUE; i++) {
        keys.params[i].type = PARAM_NUMBER;
        keys.params[i].offset = i == ROTATION ? AT(degrees) : params[i].offset + 2 * sizeof(double);
    }
    return keys;
}

/* The axes that 2D lacks, which are always locked: z, rx and ry. */
static unsigned absent_axes(const world *world) {
    return world->settings.dimension == 2 ? 1 << 2 | 1 << 3 | 1 << 4 : 0;
}

/* ---- Reading --------------------------------------------------------------------------------- */

static fields fields_of(const collider *collider) {
    const kinematics *kinematics = &collider->state.kinematics;
    vector arm = anchor_to_pivot(&collider->state);
    fields fields = {collider->state.properties, .spin = kinematics->spin,
                     .degrees = kinematics->angle / DEGREE};
    fields.pivot = fields.position = vector_add_scaled(collider_anchor(collider), 1, arm);
    fields.velocity =
        vector_add_scaled(kinematics->velocity, 1, vector_cross(kinematics->spin, arm));
    fields.spin.size = fields.properties.applied_torque.size = 3;
    return fields;
}

static void report_locks(const collider *collider, report *report) {
    unsigned locks = collider->state.properties.locks & ~absent_axes(collider->world);
    char names[32] = "";
    for (size_t i = 0, used = 0; i < COUNT_OF(lock_names); i++) {
        if (locks >> i & 1) {
            used += (size_t)snprintf(names + used, sizeof names - used, used ? " %s" : "%s",
                                     lock_names[i]);
        }
    }
    report_add(report, "lock", MPMRT_TEXT(names));
}

static mpmrt_status collider_report(void *object, const char *key, report *report) {
    (void)key;
    collider *collider = object;
    collider_state *state = &collider->state;
    int dimension = collider->world->settings.dimension;
    keys keys = keys_for(collider->world);
    fields fields = fields_of(collider);
    double per_second = state->impulse_seconds > 0 ? 1 / state->impulse_seconds : 0;
    vector force = vector_scale(state->impulse, per_second);
    vector torque = vector_scale(state->angular_impulse, per_second);
    force.size = dimension;
    torque.size = 3;

    params_report(PARAM_TABLE("collider", keys.params), &fields, report);
    report_locks(collider, report);
    report_add(report, "id", MPMRT_INTEGER(collider->id));
    report_add(report, "mass",
               is_free(&state->properties)
                   ? MPMRT_NUMBER(state->properties.density * collider->solid.volume)
                   : (mpmrt_value){0});
    report_vector(report, "force", force);
    if (dimension == 2) {
        report_add(report, "torque", MPMRT_NUMBER(torque.at[2]));
    } else {
        report_vector(report, "torque", torque);
        report_add(report, "rotation",
                   MPMRT_ARRAY(MPMRT_DOUBLE, 1, 4, state->kinematics.rotation.at));
    }
    return MPMRT_OK;
}

/* ---- Assigning ------------------------------------------------------------------------------- */

/* The list arrives as words in a string. */
static mpmrt_status read_locks(const world *world, mpmrt_value list, unsigned *locks) {
    if (list.kind == MPMRT_KIND_ARRAY && list.array.count > 0) {
        return REFUSE(world->errors, "lock must be a list of axes, such as { 'x', 'rz' }");
    }
    *locks = absent_axes(world);
    const char *rest = list.kind == MPMRT_KIND_TEXT ? list.text : "";
    char word[32];
    for (int length = 0; sscanf(rest, "%31s%n", word, &length) == 1; rest += length) {
        int axis = FIND_NAMED(world->errors, "axis to lock", word, lock_names);
        if (axis < 0) {
            return MPMRT_ERROR_ARGUMENT;
        }
        if (absent_axes(world) >> axis & 1) {
            return REFUSE(world->errors, "lock has '%s', but 2D has only 'x', 'y' and 'rz'", word);
        }
        *locks |= 1U << axis;
    }
    return MPMRT_OK;
}

/* Leaves `read` alone if it equals what is given, since normalizing again might change its bits. */
static mpmrt_status read_quaternion(errors *errors, const mpmrt_array *given, quaternion *read) {
    double squared = 0;
    bool is_same = true;
    bool has_four = given->width == 1 && given->count == 4;
    for (size_t i = 0; has_four && i < 4; i++) {
        squared += pow(array_get(given, i, 0), 2);
        is_same = is_same && array_get(given, i, 0) == read->at[i];
    }
    if (!(fabs(squared - 1) < 0.02)) {
        return REFUSE(errors, "rotation must be a quaternion { x, y, z, w } of length 1, such as "
                              "{ 0, 0, sin(a / 2), cos(a / 2) } for a turn by a about z");
    }
    for (size_t i = 0; !is_same && i < 4; i++) {
        read->at[i] = array_get(given, i, 0) / sqrt(squared);
    }
    return MPMRT_OK;
}

static mpmrt_status check_freedom(const collider *collider, const properties *properties) {
    errors *errors = collider->world->errors;
    double volume = collider->solid.volume;
    if (!is_free(properties) && (vector_length(properties->applied_force) > 0 ||
                                 vector_length(properties->applied_torque) > 0 ||
                                 properties->locks & ~absent_axes(collider->world))) {
        return REFUSE(errors, "applied_force, applied_torque and lock are for a free body: give "
                              "the collider a density");
    }
    if (is_free(properties) && !(volume > 0 && isfinite(volume))) {
        return REFUSE(errors, "a collider with a density needs a volume, and this shape %s",
                      volume > 0 ? "has no bounds: cut it with *"
                                 : "has no inside: give it a thickness with :shell");
    }
    return MPMRT_OK;
}

/* An axis stops when it is locked, unless the same call gives it a velocity. */
static void stop_locked(unsigned newly_locked, const mpmrt_entry *settings, fields *now) {
    for (int axis = 0; axis < 3; axis++) {
        if (newly_locked >> axis & 1 && !entries_find(settings, "velocity").kind) {
            now->velocity.at[axis] = 0;
        }
        if (newly_locked >> (FIRST_TURNING_LOCK + axis) & 1 &&
            !entries_find(settings, "angular_velocity").kind) {
            now->spin.at[axis] = 0;
        }
    }
}

static bool differ(vector a, vector b) {
    return vector_length(vector_subtract(a, b)) > 0;
}

/* Turns the pivot's fields into the anchor's state. It works out only what has changed, so that
 * assigning a field to itself changes no bit. */
static void apply_fields(const collider *collider, const fields *now, collider_state *state) {
    const collider_state *old = &collider->state;
    fields before = fields_of(collider);
    kinematics *kinematics = &state->kinematics;
    vector shift = vector_subtract(now->pivot, before.pivot);
    state->properties.pivot =
        vector_add_scaled(old->properties.pivot, 1,
                          quaternion_turn(quaternion_inverse(old->kinematics.rotation), shift));
    if (now->degrees != before.degrees) {
        kinematics->angle = now->degrees * DEGREE;
        kinematics->rotation = quaternion_about_z(kinematics->angle);
    }
    bool is_placed = differ(now->position, before.position);
    bool is_turned =
        vector_length(quaternion_between(old->kinematics.rotation, kinematics->rotation)) > 0;
    bool has_moved = is_placed || is_turned || differ(now->pivot, before.pivot) ||
                     differ(anchor_of(&old->properties), anchor_of(&state->properties));
    vector arm = anchor_to_pivot(state);
    if (has_moved) {
        vector pivot = is_placed ? now->position : now->pivot;
        pivot = vector_subtract(pivot, collider->world->settings.domain.min);
        kinematics->position = vector_subtract(pivot, arm);
    }
    if (has_moved || differ(now->velocity, before.velocity) || differ(now->spin, before.spin)) {
        kinematics->spin = now->spin;
        kinematics->velocity = vector_subtract(now->velocity, vector_cross(now->spin, arm));
    }
    if (is_free(&state->properties) &&
        (has_moved || state->properties.density != old->properties.density)) {
        kinematics->load = UNKNOWN_LOAD;
    }
}

static bool affects_results(const keys *keys, const collider *collider, fields now,
                            const collider_state *state) {
    fields before = fields_of(collider);
    const kinematics *old = &collider->state.kinematics;
    before.properties.color = now.properties.color;
    before.properties.opacity = now.properties.opacity;
    return !params_equal(PARAM_TABLE("", keys->params), &before, &now) ||
           before.properties.locks != state->properties.locks ||
           vector_length(quaternion_between(old->rotation, state->kinematics.rotation)) > 0;
}

static mpmrt_status assign(collider *collider, const keys *keys, const mpmrt_entry *settings) {
    world *world = collider->world;
    collider_state state = collider->state;
    fields now = fields_of(collider);
    TRY(params_assign(PARAM_TABLE("collider", keys->params), world->errors, settings,
                      world->settings.dimension, &now));
    TRY(now.lock.kind ? read_locks(world, now.lock, &now.properties.locks) : MPMRT_OK);
    if (now.rotation.kind) {
        TRY(read_quaternion(world->errors, &now.rotation.array, &state.kinematics.rotation));
    }
    TRY(check_freedom(collider, &now.properties));
    TRY(now.properties.temperature > 0 ? world_add_column(world, "temperature") : MPMRT_OK);
    stop_locked(now.properties.locks & ~state.properties.locks, settings, &now);
    state.properties = now.properties;
    apply_fields(collider, &now, &state);
    if (entries_find(settings, "velocity").kind) {
        state.kinematics.moving_left = INFINITY;
    }
    if (entries_find(settings, "angular_velocity").kind) {
        state.kinematics.turning_left = INFINITY;
    }
    if (affects_results(keys, collider, now, &state)) {
        world_touch(world);
    }
    world->collider_table->has_points &=
        is_free(&state.properties) == is_free(&collider->state.properties);
    collider->state = state;
    return MPMRT_OK;
}

static mpmrt_status collider_assign(void *object, const mpmrt_entry *settings) {
    static const char *const measured[] = {"id", "mass", "force", "torque", NULL};
    collider *collider = object;
    keys keys = keys_for(collider->world);
    TRY(refuse_measured(collider->world->errors, settings, measured));
    return assign(collider, &keys, settings);
}

const object_class collider_class = {"collider", collider_report, collider_assign, NULL,
                                     collider_withdraw};

/* A free body needs a volume, so the holes of a mesh get lids. */
static mpmrt_status make(world *world, const shape *given, bool is_free, collider **made) {
    if (!is_free || !given->is_open) {
        return collider_make(world, ROLE_COLLIDER, given, made);
    }
    shape *filled = NULL;
    TRY(shape_filled(given, world->errors, &filled));
    mpmrt_status status = collider_make(world, ROLE_COLLIDER, filled, made);
    if (!status && !filled->is_open) {
        warn(world->errors, "the mesh of a free body is open, so it has been filled to its rims; "
                            "for a cup or a hull, give it a thickness with :shell");
    }
    shape_release(filled);
    return status;
}

mpmrt_status collider_create(world *world, const mpmrt_entry *settings, void **made) {
    collider **created = (collider **)made;
    int dimension = world->settings.dimension;
    keys keys = keys_for(world);
    fields given;
    const shape *shape = NULL;
    TRY(params_create(PARAM_TABLE("collider", keys.params), world->errors, settings, dimension,
                      &given));
    TRY(shape_find(&world->host->registry, given.shape.handle, dimension, &shape));
    TRY(make(world, shape, is_free(&given.properties), created));
    properties *properties = &(*created)->state.properties;
    properties->locks = absent_axes(world);
    properties->color = is_free(&given.properties) ? (vector){{0.8, 0.58, 0.32}, 3}
                                                   : (vector){{0.55, 0.57, 0.6}, 3};
    properties->temperature = NAN;
    properties->opacity = is_free(&given.properties) ? 1 : 0.4;
    keys.params[COUNT_OF(params) - 1].flags = PARAM_LIVE; /* lets `assign` accept the shape */
    mpmrt_status status = assign(*created, &keys, settings);
    if (status) {
        collider_free(*created);
        return status;
    }
    return collider_enter(*created);
}

/* ---- move_to --------------------------------------------------------------------------------- */

mpmrt_status collider_move_to(collider *collider, const mpmrt_entry *settings) {
    world *world = collider->world;
    kinematics *kinematics = &collider->state.kinematics;
    keys keys = keys_for(world);
    const param own[] = {
        keys.params[POSITION],
        keys.params[ROTATION],
        {"over", PARAM_NUMBER, AT(over), 0, POSITIVE, "s", "how long it takes", PARAM_REQUIRED}};
    fields goal = {.degrees = NAN};
    TRY(params_create(PARAM_TABLE("move_to", own), world->errors, settings,
                      world->settings.dimension, &goal));
    bool turns = goal.rotation.kind || !isnan(goal.degrees);
    if (!turns && !goal.position.size) {
        return REFUSE(world->errors, "move_to needs a position, a rotation, or both");
    }
    fields now = fields_of(collider);
    vector turn = {{0, 0, goal.degrees * DEGREE - kinematics->angle}};
    if (goal.rotation.kind) {
        quaternion rotation = kinematics->rotation;
        TRY(read_quaternion(world->errors, &goal.rotation.array, &rotation));
        turn = quaternion_between(kinematics->rotation, rotation);
    }
    double lasts = is_free(&now.properties) ? INFINITY : goal.over; /* nothing stops a free body */
    collider_state state = collider->state;
    if (turns) {
        now.spin = vector_scale(turn, 1 / goal.over);
        state.kinematics.turning_left = lasts;
    }
    if (goal.position.size) {
        /* The anchor goes straight, while the pivot turns about it. */
        vector arm = anchor_to_pivot(&state);
        quaternion whole_turn =
            quaternion_turned(quaternion_about_z(0), vector_scale(now.spin, goal.over));
        vector shift = vector_subtract(goal.position, now.position);
        shift = vector_subtract(shift, vector_subtract(quaternion_turn(whole_turn, arm), arm));
        now.velocity =
            vector_add_scaled(vector_scale(shift, 1 / goal.over), 1, vector_cross(now.spin, arm));
        state.kinematics.moving_left = lasts;
    }
    apply_fields(collider, &now, &state);
    collider->state = state;
    world_touch(world);
    return MPMRT_OK;
}
