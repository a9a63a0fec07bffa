#include "physics/nets/net_fields.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/spelling.h"
#include "rigid/collider_fields.h"
#include "shapes/sample.h"

typedef enum knot_field { POSITION, VELOCITY, PIN_FORCE, MASS, PINNED } knot_field;
static const char *const names[] = {"position", "velocity", "pin_force", "mass", "pinned"};

/* A net on the host. */
typedef struct copy {
    const net *net;
    size_t count;
    knot_motion *motions;
    knot *knots;
    element *elements;
} copy;

static void copy_free(copy *copy) {
    free(copy->motions);
    free(copy->knots);
    free(copy->elements);
}

/* Free the copy even if this fails. */
static mpmrt_status download(const net *net, copy *copy) {
    *copy = (struct copy){net, net->slices[KNOTS].count};
    TRY(net_download(net, MOTIONS, (void **)&copy->motions));
    TRY(net_download(net, KNOTS, (void **)&copy->knots));
    return net_download(net, ELEMENTS, (void **)&copy->elements);
}

void motion_place(knot_motion *motion, vector place) {
    for (int axis = 0; axis < 3; axis++) {
        volatile float high = (float)place.at[axis]; /* GCC 12's vectoriser drops the rounding */
        motion->high[axis] = high;
        motion->low[axis] = (float)(place.at[axis] - high);
    }
}

static vector value_of(const copy *copy, knot_field field, size_t i) {
    const knot_motion *motion = &copy->motions[i];
    const knot *knot = &copy->knots[i];
    vector value = copy->net->world->settings.domain.min;
    for (int axis = 0; axis < value.size; axis++) {
        const double all[] = {value.at[axis] + motion->high[axis] + motion->low[axis],
                              motion->velocity[axis], knot->pin_force[axis], knot->rest[3],
                              knot->pin[3] != 0};
        value.at[axis] = all[field];
    }
    return value;
}

static mpmrt_status find_field(const net *net, const char *name, knot_field *field) {
    int index = FIND_NAMED(net->world->errors, "field", name, names);
    *field = (knot_field)index;
    return index < 0 ? MPMRT_ERROR_ARGUMENT : MPMRT_OK;
}

static mpmrt_status read_from(const copy *copy, knot_field field, mpmrt_array *rows) {
    const world *world = copy->net->world;
    *rows = (mpmrt_array){field == POSITION ? MPMRT_DOUBLE : MPMRT_FLOAT,
                          field < MASS ? world->settings.dimension : 1, copy->count};
    TRY(array_allocate(rows, world->errors));
    for (size_t i = 0; i < copy->count; i++) {
        for (int axis = 0; axis < rows->width; axis++) {
            array_set(rows, i, axis, value_of(copy, field, i).at[axis]);
        }
    }
    return MPMRT_OK;
}

mpmrt_status net_read(const net *net, const char *field, mpmrt_array *rows) {
    knot_field found = POSITION;
    copy copy;
    TRY(find_field(net, field, &found));
    mpmrt_status status = download(net, &copy);
    status = status ? status : read_from(&copy, found, rows);
    copy_free(&copy);
    return status;
}

mpmrt_status net_write(net *net, const char *field, const mpmrt_array *rows) {
    world *world = net->world;
    knot_field found = POSITION;
    knot_motion *motions = NULL;
    TRY(find_field(net, field, &found));
    if (found > VELOCITY) {
        return REFUSE(world->errors, "%s cannot be written; position and velocity can be", field);
    }
    mpmrt_array expected = {MPMRT_FLOAT, world->settings.dimension, net->slices[KNOTS].count};
    TRY(array_check(rows, &expected, world->errors, field));
    TRY(net_download(net, MOTIONS, (void **)&motions));
    for (size_t i = 0; i < rows->count; i++) {
        vector row = array_vector(rows, i);
        if (found == POSITION) {
            motion_place(&motions[i], vector_subtract(row, world->settings.domain.min));
            continue;
        }
        pool_of(world)->top_speed = fmax(pool_of(world)->top_speed, vector_length(row));
        for (int axis = 0; axis < row.size; axis++) {
            motions[i].velocity[axis] = (float)row.at[axis];
        }
    }
    net_upload(net, MOTIONS, motions);
    free(motions);
    return MPMRT_OK;
}

/* ---- Totals and exports ---------------------------------------------------------------------- */

static void report_totals(const copy *copy, report *report) {
    const net *net = copy->net;
    vector sums[MASS];
    double energy = 0;
    int64_t torn = 0;
    for (knot_field field = 0; field < MASS; field++) {
        sums[field] = (vector){.size = net->world->settings.dimension};
        for (size_t i = 0; i < copy->count; i++) {
            vector value = value_of(copy, field, i);
            double weight = field == PIN_FORCE ? 1 : copy->knots[i].rest[3];
            sums[field] = vector_add_scaled(sums[field], weight, value);
            energy += field == VELOCITY ? weight * vector_dot(value, value) / 2 : 0;
        }
    }
    for (size_t i = 0; i < net->slices[ELEMENTS].count; i++) {
        torn += copy->elements[i].kind == STRETCH && copy->elements[i].is_torn != 0;
    }
    report_add(report, "mass", MPMRT_NUMBER(net->mass));
    report_vector(report, "center_of_mass", vector_scale(sums[POSITION], 1 / net->mass));
    report_vector(report, "momentum", sums[VELOCITY]);
    report_add(report, "kinetic_energy", MPMRT_NUMBER(energy));
    report_vector(report, "pin_force", sums[PIN_FORCE]);
    report_add(report, "torn", MPMRT_INTEGER(torn));
}

mpmrt_status net_report_totals(const net *net, report *report) {
    copy copy;
    mpmrt_status status = download(net, &copy);
    if (!status) {
        report_totals(&copy, report);
    }
    copy_free(&copy);
    return status;
}

static mpmrt_status fill_dataset(const copy *copy, dataset *all) {
    const net *net = copy->net;
    all->time = net->world->time;
    for (knot_field field = 0; field < COUNT_OF(names); field++) {
        dataset_field *added = &all->fields[all->count++];
        snprintf(added->name, sizeof added->name, "%s", names[field]);
        added->is_vector = field < MASS;
        TRY(read_from(copy, field, &added->rows));
    }
    if (net->kind == NET_ROPE) {
        return MPMRT_OK;
    }
    all->triangles = (mpmrt_array){MPMRT_UINT, 3, net->drawn};
    TRY(array_allocate(&all->triangles, net->world->errors));
    size_t count = 0;
    for (const element *face = copy->elements; face < copy->elements + net->drawn; face++) {
        for (int k = 0; k < 3; k++) {
            array_set(&all->triangles, count, k,
                      (double)(face->knots[k] - net->slices[KNOTS].first));
        }
        count += face->is_torn == 0;
    }
    all->triangles.count = count;
    return MPMRT_OK;
}

mpmrt_status net_dataset(const net *net, dataset **made) {
    copy copy;
    *made = calloc(1, sizeof **made);
    if (!*made) {
        return OUT_OF_MEMORY(net->world->errors);
    }
    mpmrt_status status = download(net, &copy);
    status = status ? status : fill_dataset(&copy, *made);
    copy_free(&copy);
    if (status) {
        dataset_free(*made);
    }
    return status;
}

/* ---- Pins ------------------------------------------------------------------------------------ */

/* This and choose_inside give each chosen knot a distance of at most 0. */
static mpmrt_status choose_nearest(const copy *copy, const mpmrt_array *points, double *distances) {
    const net *net = copy->net;
    const world *world = net->world;
    TRY(array_check(points, &(mpmrt_array){MPMRT_FLOAT, world->settings.dimension, points->count},
                    world->errors, "pins"));
    for (size_t i = 0; i < copy->count; i++) {
        distances[i] = 1;
    }
    for (size_t p = 0; p < points->count; p++) {
        size_t nearest = 0;
        double least = INFINITY;
        for (size_t i = 0; i < copy->count; i++) {
            double gap = vector_length(
                vector_subtract(value_of(copy, POSITION, i), array_vector(points, p)));
            nearest = gap < least ? i : nearest;
            least = fmin(least, gap);
        }
        if (least > net->values.spacing) {
            return REFUSE(world->errors,
                          "pin %zu is outside the %s: the nearest knot is %.3g m away", p + 1,
                          net_kind_of(net), least);
        }
        distances[nearest] = 0;
    }
    return MPMRT_OK;
}

static mpmrt_status choose_inside(const copy *copy, mpmrt_handle handle, double *distances) {
    world *world = copy->net->world;
    const shape *shape = NULL;
    TRY(shape_find(&world->host->registry, handle, world->settings.dimension, &shape));
    vector *places = calloc(copy->count, sizeof *places);
    if (!places) {
        return OUT_OF_MEMORY(world->errors);
    }
    for (size_t i = 0; i < copy->count; i++) {
        places[i] = value_of(copy, POSITION, i);
    }
    mpmrt_status status = sample_distances((sampler){world->gpu, shape, .as_solid = true}, places,
                                           copy->count, distances);
    free(places);
    TRY(status);
    bool has_any = false;
    for (size_t i = 0; i < copy->count; i++) {
        distances[i] -= 1e-3 * copy->net->values.spacing; /* a knot on the surface counts */
        has_any = has_any || distances[i] <= 0;
    }
    return has_any ? MPMRT_OK
                   : REFUSE(world->errors, "the pins' shape holds no knot of the %s",
                            net_kind_of(copy->net));
}

static void pin_knot(copy *copy, size_t i, const collider *holder, bool pinning) {
    float *pin = copy->knots[i].pin;
    pin[3] = !pinning ? 0 : holder ? (float)holder->id : -1;
    if (holder) {
        const kinematics *kinematics = &holder->state.kinematics;
        vector place =
            vector_subtract(value_of(copy, POSITION, i), holder->world->settings.domain.min);
        vector own = quaternion_turn(quaternion_inverse(kinematics->rotation),
                                     vector_subtract(place, kinematics->position));
        own = vector_add_scaled(own, 1, anchor_of(&holder->state.properties));
        for (int axis = 0; axis < 3; axis++) {
            pin[axis] = (float)own.at[axis];
        }
    }
}

mpmrt_status net_pin_knots(net *net, mpmrt_value at, const collider *holder, bool pinning) {
    copy copy;
    mpmrt_status status = download(net, &copy);
    double *distances = calloc(copy.count, sizeof *distances);
    status = status || distances ? status : OUT_OF_MEMORY(net->world->errors);
    if (at.kind == MPMRT_KIND_ARRAY) { /* one point needs no list around it */
        at.array = array_shaped_like(
            &at.array, &(mpmrt_array){.width = net->world->settings.dimension, .count = 1});
    }
    if (!status && at.kind) {
        status = at.kind == MPMRT_KIND_ARRAY ? choose_nearest(&copy, &at.array, distances)
                                             : choose_inside(&copy, at.handle, distances);
    }
    for (size_t i = 0; !status && i < copy.count; i++) {
        if (distances[i] <= 0) {
            pin_knot(&copy, i, holder, pinning);
        }
    }
    if (!status) {
        net_upload(net, KNOTS, copy.knots);
    }
    free(distances);
    copy_free(&copy);
    return status;
}

typedef struct request {
    mpmrt_value at, collider;
} request;

mpmrt_status net_pin(net *net, const mpmrt_entry *settings, bool pinning) {
    const param params[] = {
        {"at", PARAM_VALUE, offsetof(request, at), 0, ANY, "", "a list of points, or a shape",
         pinning ? PARAM_REQUIRED : 0, .kinds = KIND(ARRAY) | KIND(HANDLE)},
        {"collider", PARAM_VALUE, offsetof(request, collider), 0, ANY, "",
         "a collider of this simulation", .kinds = KIND(HANDLE)},
    };
    world *world = net->world;
    request request = {0};
    void *holder = NULL;
    TRY(params_create((param_table){pinning ? "pin" : "unpin", params, 1U + pinning}, world->errors,
                      settings, 0, &request));
    if (request.collider.kind) {
        TRY(registry_find(&world->host->registry, request.collider.handle, &collider_class, world,
                          &holder));
    }
    return net_pin_knots(net, request.at, holder, pinning);
}
