#include "physics/nets/net.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "constitutive/material.h"
#include "physics/nets/discretize.h"
#include "physics/nets/net_fields.h"
#include "rigid/collider.h"

typedef struct request {
    net_values values;
    vector from, to, across;
    mpmrt_value points, shape, pins;
} request;

// clang-format off
#define VALUE(name) #name, PARAM_NUMBER, offsetof(request, values.name)
#define PLACE(name, meaning) {#name, PARAM_VECTOR, offsetof(request, name), 0, ANY, "m", meaning, PARAM_OPTIONAL}
#define SHAPE(meaning, flags) \
    {"shape", PARAM_VALUE, offsetof(request, shape), 0, ANY, "", meaning, flags, .kinds = KIND(HANDLE)}
#define SHARED \
    {VALUE(damping), 0, NON_NEGATIVE, "1/s", "the rate at which velocity decays", PARAM_LIVE}, \
    {VALUE(friction), 0.5, NON_NEGATIVE, "", "Coulomb's coefficient on material and nets", PARAM_LIVE}, \
    {VALUE(tear_strain), 0, POSITIVE, "", "the strain at which a thread tears; by default, it never does", PARAM_LIVE | PARAM_OPTIONAL | PARAM_CLEARABLE}, \
    {"color", PARAM_COLOR, offsetof(request, values.color), 0, ANY, "", "its colour in pictures", PARAM_LIVE | PARAM_OPTIONAL}, \
    {VALUE(spacing), 0, POSITIVE, "m", "the distance between knots; by default, the simulation's dx", PARAM_OPTIONAL}, \
    {VALUE(dt), 0, POSITIVE, "s", "its longest time step; by default, the longest that keeps its stiffness", PARAM_OPTIONAL}
#define PINS \
    {"pins", PARAM_VALUE, offsetof(request, pins), 0, ANY, "", "a list of points, or a shape", \
     .kinds = KIND(ARRAY) | KIND(HANDLE)}
// clang-format on

enum { LIVE = 4, REPORTED = 9 };

static const param rope_params[] = {
    SHARED,
    {VALUE(density), 0.1, POSITIVE, "kg/m", "mass per length"},
    {VALUE(stretch_compliance), 1e-3, POSITIVE, "1/N", "its strain over its tension"},
    {VALUE(bend_compliance), 1e4, POSITIVE, "1/(N m^2)", "its curvature over the moment"},
    PINS,
    PLACE(from, "one end"),
    PLACE(to, "the other end"),
    {"points", PARAM_VALUE, offsetof(request, points), 0, ANY, "", "a list of vectors",
     .kinds = KIND(ARRAY)},
};

static const param cloth_params[] = {
    SHARED,
    {VALUE(density), 0.3, POSITIVE, "kg/m^2", "mass per area"},
    {VALUE(stretch_compliance), 1e-3, POSITIVE, "m/N", "its strain over its tension"},
    {VALUE(bend_compliance), 1e5, POSITIVE, "1/(N m)", "its curvature over the moment"},
    PINS,
    PLACE(from, "one end of an edge"),
    PLACE(to, "the other end of that edge"),
    PLACE(across, "the offset to the opposite edge"),
    SHAPE("a mesh", 0),
};

static const param soft_body_params[] = {
    SHARED,
    {VALUE(density), 1000, POSITIVE, "kg/m^3", "mass per volume"},
    {VALUE(stretch_compliance), 2e-5, POSITIVE, "1/Pa", "its strain over its stress"},
    {VALUE(volume_compliance), 1e-5, POSITIVE, "1/Pa", "its loss of volume over the pressure"},
    PINS,
    SHAPE("a shape, such as a box", PARAM_REQUIRED),
};

static const param_table tables[] = {{"rope", rope_params, COUNT_OF(rope_params)},
                                     {"cloth", cloth_params, COUNT_OF(cloth_params)},
                                     {"soft_body", soft_body_params, COUNT_OF(soft_body_params)}};

static param_table first_params(const net *net, size_t count) {
    return (param_table){tables[net->kind].owner, tables[net->kind].params, count};
}

static void write_row(const net *net, bool is_present) {
    const net_values *values = &net->values;
    const settings *settings = &net->world->settings;
    double reach = values->spacing + settings->dx / 2; /* as in physics/nets/press.comp */
    net_row row = {(float)(is_present * values->spacing),
                   (float)pow(values->spacing / reach, fmin(net->kind + 1, settings->dimension)),
                   (float)values->damping,
                   (float)values->friction,
                   (float)value_or(values->tear_strain, 0),
                   (int)net->kind + 1 < settings->dimension ? 4 : 2};
    nets_write(pool_of(net->world), net->slices[NET_ROWS], &row);
}

/* ---- Making ---------------------------------------------------------------------------------- */

static mpmrt_status check_world(const world *world, const char *noun) {
    const settings *settings = &world->settings;
    TRY(require_solver(world->errors, settings->solver, BY_MPM, "a %s", noun));
    for (int face = 0; face < 2 * settings->dimension; face++) {
        if (settings->walls[face].kind == WALL_PERIODIC) {
            return REFUSE(world->errors, "a %s cannot cross periodic walls", noun);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status weave_line(weave *weave, const request *request, int dimension) {
    bool has_ends = request->from.size && request->to.size;
    if (has_ends == (bool)request->points.kind ||
        (!has_ends && request->from.size + request->to.size)) {
        return REFUSE(weave->errors, "a rope needs either from and to, or points");
    }
    double ends[6];
    memcpy(ends, request->from.at, sizeof request->from.at);
    memcpy(ends + dimension, request->to.at, sizeof request->to.at);
    mpmrt_array points =
        has_ends ? (mpmrt_array){MPMRT_DOUBLE, dimension, 2, ends} : request->points.array;
    TRY(array_check(&points, &(mpmrt_array){MPMRT_FLOAT, dimension, points.count}, weave->errors,
                    "points"));
    return points.count < 2 ? REFUSE(weave->errors, "a rope needs at least 2 points")
                            : weave_rope(weave, &points);
}

static mpmrt_status weave_requested(weave *weave, const net *net, const request *request) {
    world *world = net->world;
    int dimension = world->settings.dimension;
    int given = request->from.size + request->to.size + request->across.size;
    const shape *shape = NULL;
    if (net->kind == NET_ROPE) {
        return weave_line(weave, request, dimension);
    }
    if (given != (request->shape.kind ? 0 : 3 * dimension)) {
        return REFUSE(world->errors,
                      "a cloth needs either from, to and across, or a mesh as its shape");
    }
    if (given > 0) {
        return weave_sheet(weave, request->from, request->to, request->across);
    }
    if (net->kind == NET_CLOTH && !isnan(request->values.spacing)) {
        return REFUSE(world->errors,
                      "a cloth from a mesh has its vertices as knots, and takes no spacing");
    }
    TRY(shape_find(&world->host->registry, request->shape.handle, dimension, &shape));
    return net->kind == NET_CLOTH ? weave_mesh(weave, shape)
                                  : weave_solid(weave, world->gpu, shape);
}

static mpmrt_status check_inside(const net *net, vector place) {
    const settings *settings = &net->world->settings;
    for (int face = 0; face < 2 * settings->dimension; face++) {
        double at = place.at[face / 2];
        double beyond = face % 2 ? at - settings->domain.max.at[face / 2]
                                 : settings->domain.min.at[face / 2] - at;
        if (is_solid(settings->walls[face]) && beyond > 1e-3 * settings->dx) {
            return REFUSE(net->world->errors, "the %s reaches %g m beyond the wall %c%s",
                          net_kind_of(net), beyond, "xyz"[face / 2], face % 2 ? "max" : "min");
        }
    }
    return MPMRT_OK;
}

static void list_joints(const net *net, element *elements, knot *knots, uint32_t *joints) {
    const slice *slices = net->slices;
    uint32_t next = (uint32_t)slices[JOINTS].first;
    for (size_t i = 0; i < 4 * slices[ELEMENTS].count; i++) {
        knots[elements[i / 4].knots[i % 4]].end += i % 4 < elements[i / 4].count;
    }
    for (knot *knot = knots; knot < knots + slices[KNOTS].count; knot++) {
        knot->first = next;
        next += knot->end;
        knot->end = knot->first;
    }
    for (size_t i = 0; i < 4 * slices[ELEMENTS].count; i++) {
        uint32_t *index = &elements[i / 4].knots[i % 4];
        if (i % 4 < elements[i / 4].count) {
            joints[knots[*index].end++ - slices[JOINTS].first] =
                (uint32_t)(4 * slices[ELEMENTS].first + i);
        }
        *index += (uint32_t)slices[KNOTS].first;
    }
}

static mpmrt_status fill_pool(net *net, const weave *weave, void *const items[NET_BUFFERS]) {
    knot *knots = items[KNOTS];
    for (uint32_t i = 0; i < weave->places.count; i++) {
        vector place = vector_subtract(weave_place(weave, i), net->world->settings.domain.min);
        TRY(check_inside(net, weave_place(weave, i)));
        motion_place((knot_motion *)items[MOTIONS] + i, place);
        memcpy(knots[i].rest, ((knot_motion *)items[MOTIONS])[i].high, sizeof knots[i].rest);
        knots[i].rest[3] = (float)((const double *)weave->masses.items)[i];
        knots[i].net = (uint32_t)net->slices[NET_ROWS].first;
        net->mass += knots[i].rest[3];
    }
    list_joints(net, items[ELEMENTS], knots, items[JOINTS]);
    for (int i = 0; i < NET_BUFFERS; i++) {
        TRY(nets_reserve(pool_of(net->world), net->slices[i]));
        if (items[i]) {
            nets_write(pool_of(net->world), net->slices[i], items[i]);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status upload(net *net, const weave *weave) {
    size_t counts[NET_BUFFERS] = {weave->places.count, weave->places.count, weave->elements.count,
                                  0, 1};
    for (size_t i = 0; i < counts[ELEMENTS]; i++) {
        counts[JOINTS] += ((const element *)weave->elements.items)[i].count;
    }
    for (int i = 0; i < NET_BUFFERS; i++) {
        net->slices[i] = (slice){i, pool_of(net->world)->counts[i], counts[i]};
    }
    void *items[NET_BUFFERS] = {calloc(counts[KNOTS] + 1, sizeof(knot_motion)),
                                calloc(counts[KNOTS] + 1, sizeof(knot)), weave->elements.items,
                                calloc(counts[JOINTS] + 1, sizeof(uint32_t))};
    mpmrt_status status = items[MOTIONS] && items[KNOTS] && items[JOINTS]
                              ? fill_pool(net, weave, items)
                              : OUT_OF_MEMORY(weave->errors);
    free(items[MOTIONS]);
    free(items[KNOTS]);
    free(items[JOINTS]);
    return status;
}

static mpmrt_status build(net *net, const request *request, weave *weave) {
    world *world = net->world;
    net_values *values = &net->values;
    double frequency = 0;
    TRY(weave_requested(weave, net, request));
    TRY(weave_finish(weave, &frequency));
    double stable = sqrt(NET_STABLE) / frequency;
    values->spacing = weave->fabric.spacing;
    values->dt = value_or(values->dt, stable);
    if (stable < 1e-9) {
        return REFUSE(world->errors,
                      "the %s is so stiff that it needs steps of %.3g s; give it more compliance",
                      net_kind_of(net), stable);
    }
    net->drawn = weave->drawn;
    TRY(upload(net, weave));
    TRY(request->pins.kind ? net_pin_knots(net, request->pins, NULL, true) : MPMRT_OK);
    layout layout = world->particles.layout;
    layout_add(&layout, "net_push");
    TRY(world_reserve(world, &layout, world->particles.count));
    if (values->dt > stable) {
        warn(world->errors,
             "with dt = %g s, the %s is up to %.3g times as compliant as it says; it needs %.3g s",
             values->dt, net_kind_of(net), pow(values->dt / stable, 2), stable);
    }
    return MPMRT_OK;
}

mpmrt_status net_create(world *world, net_kind kind, const mpmrt_entry *settings, net **created) {
    static const vector colors[] = {
        {{0.72, 0.58, 0.36}, 3}, {{0.78, 0.22, 0.24}, 3}, {{0.35, 0.66, 0.45}, 3}};
    request request = {.values = {.bend_compliance = INFINITY, .volume_compliance = INFINITY}};
    TRY(params_create(tables[kind], world->errors, settings, world->settings.dimension, &request));
    TRY(check_world(world, tables[kind].owner));
    TRY(list_reserve(world_parts(world, "nets"), world->errors));
    net *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (net){world, 0, kind, request.values};
    net_values *values = &made->values;
    values->color = values->color.size ? values->color : colors[kind];
    weave weave = weave_begin(world->errors,
                              (fabric){values->density, 1 / values->stretch_compliance,
                                       1 / values->bend_compliance, 1 / values->volume_compliance,
                                       value_or(values->spacing, world->settings.dx)});
    mpmrt_status status = build(made, &request, &weave);
    weave_free(&weave);
    if (status) {
        free(made);
        return status;
    }
    for (int i = 0; i < NET_BUFFERS; i++) {
        pool_of(world)->counts[i] += made->slices[i].count;
    }
    write_row(made, true);
    system_add_part(&pool_of(world)->base, made);
    world_touch(world);
    *created = made;
    return MPMRT_OK;
}

/* A body may hang by one knot of a rope, and by a row of those of any other net. */
double nets_max_dt(const system_state *system) {
    const world *world = system->world;
    double stiffness = 0;
    double lightest = INFINITY;
    for (size_t i = 0; i < world_parts(world, "nets")->count; i++) {
        const net *net = world_parts(world, "nets")->items[i];
        double count = (double)net->slices[KNOTS].count;
        stiffness += net->mass / (net->kind == NET_ROPE ? count : sqrt(count)) * NET_STABLE /
                     (2 * pow(net->values.dt, 2));
    }
    for (size_t i = 0; stiffness > 0 && i < world->colliders.count; i++) {
        const collider *collider = world->colliders.items[i];
        const properties *properties = &collider->state.properties;
        lightest = is_free(properties)
                       ? fmin(lightest, properties->density * collider->solid.volume)
                       : lightest;
    }
    return 0.5 * sqrt(lightest / stiffness);
}

/* ---- As an object ---------------------------------------------------------------------------- */

const char *net_kind_of(const void *net) {
    return tables[((const struct net *)net)->kind].owner;
}

/* Each has a copy of the clock that they share. */
static mpmrt_status net_serialize(codec *codec, void *object) {
    net *net = object;
    net_pool *pool = pool_of(net->world);
    codec_params(codec, first_params(net, LIVE), &net->values);
    interval_serialize(codec, &pool->interval);
    pool->ahead = codec_number(codec, "ahead", pool->ahead);
    pool->top_speed = codec_number(codec, "top_speed", pool->top_speed);
    write_row(net, true);
    TRY(nets_serialize(codec, pool, net->slices[MOTIONS], sizeof(knot_motion) / sizeof(float),
                       MEMBER_HASHED));
    TRY(nets_serialize(codec, pool, net->slices[KNOTS], offsetof(knot, rest) / sizeof(float), 0));
    return nets_serialize(codec, pool, net->slices[ELEMENTS], 1, MEMBER_HASHED);
}

static mpmrt_status net_report(void *object, const char *key, report *report) {
    (void)key;
    const net *net = object;
    params_report(first_params(net, REPORTED), &net->values, report);
    report_add(report, "id", MPMRT_INTEGER(net->serial + 1));
    report_add(report, "kind", MPMRT_TEXT(net_kind_of(net)));
    report_add(report, "count", MPMRT_INTEGER((int64_t)net->slices[KNOTS].count));
    return MPMRT_OK;
}

static mpmrt_status net_assign(void *object, const mpmrt_entry *settings) {
    net *net = object;
    world *world = net->world;
    request request = {net->values};
    TRY(refuse_measured(world->errors, settings, (const char *[]){"id", "kind", "count", NULL}));
    TRY(params_assign(tables[net->kind], world->errors, settings, world->settings.dimension,
                      &request));
    net->values = request.values;
    write_row(net, true);
    return MPMRT_OK;
}

static void net_remove(void *object) {
    world *world = ((net *)object)->world;
    write_row(object, false);
    list_remove(world_parts(world, "nets"), object);
    free(object);
    if (world_parts(world, "nets")->count == 0) {
        net_pool *pool = pool_of(world);
        memset(pool->counts, 0, sizeof pool->counts);
        pool->interval = (coupling_interval){0};
        pool->ahead = pool->top_speed = 0;
        for (size_t i = 0; i < world->colliders.count; i++) {
            collider_state *state = &((collider *)world->colliders.items[i])->state;
            state->tug = state->tug_torque = (vector){0};
        }
    }
    world_touch(world);
}

const object_class net_class = {"net", net_report, net_assign, NULL, net_remove};

const part_class net_parts = {"net", "nets", &net_class, free, net_kind_of, net_serialize};
