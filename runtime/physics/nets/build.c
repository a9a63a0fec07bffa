#include "physics/nets/build.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "constitutive/material_values.h"
#include "physics/nets/discretize.h"
#include "physics/nets/net_fields.h"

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

static mpmrt_status discretize_line(net_mesh *mesh, const net_request *request, int dimension) {
    bool has_ends = request->from.size && request->to.size;
    if (has_ends == (bool)request->points.kind ||
        (!has_ends && request->from.size + request->to.size)) {
        return REFUSE(mesh->errors, "a rope needs either from and to, or points");
    }
    double ends[6];
    memcpy(ends, request->from.at, sizeof request->from.at);
    memcpy(ends + dimension, request->to.at, sizeof request->to.at);
    mpmrt_array points =
        has_ends ? (mpmrt_array){MPMRT_DOUBLE, dimension, 2, ends} : request->points.array;
    TRY(array_check(&points, &(mpmrt_array){MPMRT_FLOAT, dimension, points.count}, mesh->errors,
                    "points"));
    return points.count < 2 ? REFUSE(mesh->errors, "a rope needs at least 2 points")
                            : discretize_rope(mesh, &points);
}

static mpmrt_status discretize(net_mesh *mesh, const net *net, const net_request *request) {
    world *world = net->world;
    int dimension = world->settings.dimension;
    int given = request->from.size + request->to.size + request->across.size;
    const shape *shape = NULL;
    if (net->kind == NET_ROPE) {
        return discretize_line(mesh, request, dimension);
    }
    if (given != (request->shape.kind ? 0 : 3 * dimension)) {
        return REFUSE(world->errors,
                      "a cloth needs either from, to and across, or a mesh as its shape");
    }
    if (given > 0) {
        return discretize_sheet(mesh, request->from, request->to, request->across);
    }
    if (net->kind == NET_CLOTH && !isnan(request->values.spacing)) {
        return REFUSE(world->errors,
                      "a cloth from a mesh has its vertices as knots, and takes no spacing");
    }
    TRY(shape_find(&world->host->registry, request->shape.handle, dimension, &shape));
    return net->kind == NET_CLOTH ? discretize_surface(mesh, shape)
                                  : discretize_solid(mesh, world->gpu, shape);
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

/* Lists the elements that use each knot, by a counting sort. The elements' knots become indices
 * into the pool. */
static void list_incidences(const net *net, element *elements, knot *knots, uint32_t *incidences) {
    const slice *slices = net->slices;
    uint32_t next = (uint32_t)slices[INCIDENCES].first;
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
            incidences[knots[*index].end++ - slices[INCIDENCES].first] =
                (uint32_t)(4 * slices[ELEMENTS].first + i);
        }
        *index += (uint32_t)slices[KNOTS].first;
    }
}

static mpmrt_status fill_pool(net *net, const net_mesh *mesh, void *const items[NET_BUFFERS]) {
    knot *knots = items[KNOTS];
    for (uint32_t i = 0; i < mesh->places.count; i++) {
        vector place = vector_subtract(knot_place(mesh, i), net->world->settings.domain.min);
        TRY(check_inside(net, knot_place(mesh, i)));
        motion_place((knot_motion *)items[MOTIONS] + i, place);
        memcpy(knots[i].rest, ((knot_motion *)items[MOTIONS])[i].high, sizeof knots[i].rest);
        knots[i].rest[3] = (float)((const double *)mesh->masses.items)[i];
        knots[i].net = (uint32_t)net->slices[NET_ROWS].first;
        net->mass += knots[i].rest[3];
    }
    list_incidences(net, items[ELEMENTS], knots, items[INCIDENCES]);
    for (int i = 0; i < NET_BUFFERS; i++) {
        TRY(net_reserve(net, i));
        if (items[i]) {
            net_upload(net, i, items[i]);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status upload(net *net, const net_mesh *mesh) {
    size_t counts[NET_BUFFERS] = {mesh->places.count, mesh->places.count, mesh->elements.count, 0,
                                  1};
    for (size_t i = 0; i < counts[ELEMENTS]; i++) {
        counts[INCIDENCES] += ((const element *)mesh->elements.items)[i].count;
    }
    for (int i = 0; i < NET_BUFFERS; i++) {
        net->slices[i] = (slice){pool_of(net->world)->counts[i], counts[i]};
    }
    void *items[NET_BUFFERS] = {calloc(counts[KNOTS] + 1, sizeof(knot_motion)),
                                calloc(counts[KNOTS] + 1, sizeof(knot)), mesh->elements.items,
                                calloc(counts[INCIDENCES] + 1, sizeof(uint32_t))};
    mpmrt_status status = items[MOTIONS] && items[KNOTS] && items[INCIDENCES]
                              ? fill_pool(net, mesh, items)
                              : OUT_OF_MEMORY(mesh->errors);
    free(items[MOTIONS]);
    free(items[KNOTS]);
    free(items[INCIDENCES]);
    return status;
}

static mpmrt_status build(net *net, const net_request *request, net_mesh *mesh) {
    world *world = net->world;
    net_values *values = &net->values;
    double frequency = 0;
    TRY(discretize(mesh, net, request));
    TRY(net_mesh_finish(mesh, &frequency));
    double stable = sqrt(NET_STABLE) / frequency;
    values->spacing = mesh->fabric.spacing;
    values->dt = value_or(values->dt, stable);
    if (stable < 1e-9) {
        return REFUSE(world->errors,
                      "the %s is so stiff that it needs steps of %.3g s; give it more compliance",
                      net_kind_of(net), stable);
    }
    net->drawn = mesh->drawn;
    TRY(upload(net, mesh));
    TRY(request->pins.kind ? net_pin_knots(net, request->pins, NULL, true) : MPMRT_OK);
    TRY(world_add_column(world, "net_push"));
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
    net_request request = {.values = {.bend_compliance = INFINITY, .volume_compliance = INFINITY}};
    TRY(params_create(net_params[kind], world->errors, settings, world->settings.dimension,
                      &request));
    TRY(check_world(world, net_params[kind].owner));
    TRY(list_reserve(&pool_of(world)->base.parts, world->errors));
    net *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (net){world, 0, kind, request.values};
    net_values *values = &made->values;
    values->color = values->color.size ? values->color : colors[kind];
    net_mesh mesh = net_mesh_begin(
        world->errors,
        (fabric){values->density, 1 / values->stretch_compliance, 1 / values->bend_compliance,
                 1 / values->volume_compliance, value_or(values->spacing, world->settings.dx)});
    mpmrt_status status = build(made, &request, &mesh);
    net_mesh_free(&mesh);
    if (status) {
        free(made);
        return status;
    }
    for (int i = 0; i < NET_BUFFERS; i++) {
        pool_of(world)->counts[i] += made->slices[i].count;
    }
    net_write_row(made, true);
    system_add_part(&pool_of(world)->base, made);
    world_touch(world);
    *created = made;
    return MPMRT_OK;
}
