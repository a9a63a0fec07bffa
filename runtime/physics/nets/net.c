#include "physics/nets/net.h"

#include <stdlib.h>
#include <string.h>

#include "constitutive/material_values.h"
#include "rigid/collider.h"

// clang-format off
#define VALUE(name) #name, PARAM_NUMBER, offsetof(net_request, values.name)
#define PLACE(name, meaning) {#name, PARAM_VECTOR, offsetof(net_request, name), 0, ANY, "m", meaning, PARAM_OPTIONAL}
#define SHAPE(meaning, flags) \
    {"shape", PARAM_VALUE, offsetof(net_request, shape), 0, ANY, "", meaning, flags, .kinds = KIND(HANDLE)}
#define SHARED \
    {VALUE(damping), 0, NON_NEGATIVE, "1/s", "the rate at which velocity decays", PARAM_LIVE}, \
    {VALUE(friction), 0.5, NON_NEGATIVE, "", "Coulomb's coefficient on material and nets", PARAM_LIVE}, \
    {VALUE(tear_strain), 0, POSITIVE, "", "the strain at which a thread tears; by default, it never does", PARAM_LIVE | PARAM_OPTIONAL | PARAM_CLEARABLE}, \
    {"color", PARAM_COLOR, offsetof(net_request, values.color), 0, ANY, "", "its colour in pictures", PARAM_LIVE | PARAM_OPTIONAL}, \
    {VALUE(spacing), 0, POSITIVE, "m", "the distance between knots; by default, the simulation's dx", PARAM_OPTIONAL}, \
    {VALUE(dt), 0, POSITIVE, "s", "its longest time step; by default, the longest that keeps its stiffness", PARAM_OPTIONAL}
#define PINS \
    {"pins", PARAM_VALUE, offsetof(net_request, pins), 0, ANY, "", "a list of points, or a shape", \
     .kinds = KIND(ARRAY) | KIND(HANDLE)}
// clang-format on

/* How many of each table's first parameters can be assigned, and are reported. */
enum { LIVE = 4, REPORTED = 9 };

static const param rope_params[] = {
    SHARED,
    {VALUE(density), 0.1, POSITIVE, "kg/m", "mass per length"},
    {VALUE(stretch_compliance), 1e-3, POSITIVE, "1/N", "its strain over its tension"},
    {VALUE(bend_compliance), 1e4, POSITIVE, "1/(N m^2)", "its curvature over the moment"},
    PINS,
    PLACE(from, "one end"),
    PLACE(to, "the other end"),
    {"points", PARAM_VALUE, offsetof(net_request, points), 0, ANY, "", "a list of vectors",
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

const param_table net_params[] = {{"rope", rope_params, COUNT_OF(rope_params)},
                                  {"cloth", cloth_params, COUNT_OF(cloth_params)},
                                  {"soft_body", soft_body_params, COUNT_OF(soft_body_params)}};

static param_table first_params(const net *net, size_t count) {
    return (param_table){net_params[net->kind].owner, net_params[net->kind].params, count};
}

/* ---- The pool -------------------------------------------------------------------------------- */

_Static_assert(sizeof(knot) == 176 && sizeof(element) == 64, "these have std430's strides");

static const struct {
    const char *block;
    size_t size;
} buffers[NET_BUFFERS] = {{"knot_motions", sizeof(knot_motion)},
                          {"knot_list", sizeof(knot)},
                          {"element_list", sizeof(element)},
                          {"incidence_list", sizeof(uint32_t)},
                          {"net_list", sizeof(net_row)}};

void nets_bind(const net_pool *pool, kernel *kernel) {
    for (int i = 0; i < NET_BUFFERS; i++) {
        kernel_bind(kernel, buffers[i].block, &pool->buffers[i]);
    }
    kernel_set(kernel, "knot_count", (double)pool->counts[KNOTS]);
}

mpmrt_status net_reserve(const net *net, int which) {
    size_t end = net->slices[which].first + net->slices[which].count;
    return buffer_grow(&pool_of(net->world)->buffers[which], end * buffers[which].size);
}

void net_upload(const net *net, int which, const void *items) {
    slice slice = net->slices[which];
    size_t size = buffers[which].size;
    buffer_write(&pool_of(net->world)->buffers[which], slice.first * size, slice.count * size,
                 items);
}

mpmrt_status net_download(const net *net, int which, void **items) {
    slice slice = net->slices[which];
    size_t size = buffers[which].size;
    *items = calloc(slice.count, size);
    if (!*items) {
        return OUT_OF_MEMORY(net->world->errors);
    }
    buffer_read(&pool_of(net->world)->buffers[which], slice.first * size, slice.count * size,
                *items);
    return MPMRT_OK;
}

void net_write_row(const net *net, bool is_present) {
    const net_values *values = &net->values;
    const settings *settings = &net->world->settings;
    int dimension = (int)net->kind + 1; /* a rope's is 1 */
    double reach = values->spacing + CONTACT_MARGIN * settings->dx;
    net_row row = {(float)(is_present * values->spacing),
                   (float)pow(values->spacing / reach, fmin(dimension, settings->dimension)),
                   (float)values->damping,
                   (float)values->friction,
                   (float)value_or(values->tear_strain, 0),
                   dimension < settings->dimension ? 4 : 2};
    net_upload(net, NET_ROWS, &row);
}

/* Serializes the first `size` bytes of each item, as floats. */
static mpmrt_status serialize_slice(codec *codec, const net *net, int which, const char *name,
                                    size_t size, unsigned flags) {
    size_t count = net->slices[which].count;
    size_t stride = buffers[which].size;
    char *items = NULL;
    TRY(net_download(net, which, (void **)&items));
    char *packed = calloc(count, size);
    if (!packed) {
        free(items);
        return OUT_OF_MEMORY(net->world->errors);
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(packed + i * size, items + i * stride, size);
    }
    codec_floats(codec, name, (float *)packed, count * size / sizeof(float), flags);
    if (codec->mode == CODEC_LOAD) {
        for (size_t i = 0; i < count; i++) {
            memcpy(items + i * stride, packed + i * size, size);
        }
        net_upload(net, which, items);
    }
    free(packed);
    free(items);
    return MPMRT_OK;
}

/* ---- As an object ---------------------------------------------------------------------------- */

const char *net_kind_of(const void *net) {
    return net_params[((const struct net *)net)->kind].owner;
}

/* Each net saves a copy of the pool's clock. */
static mpmrt_status net_serialize(codec *codec, void *object) {
    net *net = object;
    net_pool *pool = pool_of(net->world);
    codec_params(codec, first_params(net, LIVE), &net->values);
    interval_serialize(codec, &pool->interval);
    pool->ahead = codec_number(codec, "ahead", pool->ahead);
    pool->top_speed = codec_number(codec, "top_speed", pool->top_speed);
    net_write_row(net, true);
    TRY(serialize_slice(codec, net, MOTIONS, "motions", sizeof(knot_motion), MEMBER_HASHED));
    TRY(serialize_slice(codec, net, KNOTS, "pins", offsetof(knot, rest), 0));
    return serialize_slice(codec, net, ELEMENTS, "torn", sizeof(float), MEMBER_HASHED);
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
    net_request request = {net->values};
    TRY(refuse_measured(world->errors, settings, (const char *[]){"id", "kind", "count", NULL}));
    TRY(params_assign(net_params[net->kind], world->errors, settings, world->settings.dimension,
                      &request));
    net->values = request.values;
    net_write_row(net, true);
    return MPMRT_OK;
}

static void net_remove(void *object) {
    world *world = ((net *)object)->world;
    net_pool *pool = pool_of(world);
    net_write_row(object, false);
    list_remove(&pool->base.parts, object);
    free(object);
    if (pool->base.parts.count == 0) {
        memset(pool->counts, 0, sizeof pool->counts);
        pool->interval = (coupling_interval){0};
        pool->ahead = pool->top_speed = 0;
        FOR_EACH(collider, each, &world->colliders) {
            each->state.nets_force = each->state.nets_torque = (vector){0};
        }
    }
    world_touch(world);
}

const object_class net_class = {"net", net_report, net_assign, NULL, net_remove};

const part_class net_parts = {"net", "nets", &net_class, free, net_kind_of, net_serialize};
