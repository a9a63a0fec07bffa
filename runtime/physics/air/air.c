#include "physics/air/air.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "constitutive/material_values.h"
#include "step/clock.h"

typedef struct request {
    air_values values;
    double dx;
    int all_sides, sides[MAX_FACES];
} request;

static const char *const side_names[] = {"wall", "open", "inflow", "periodic", NULL};

// clang-format off
#define VALUE(name) #name, PARAM_NUMBER, offsetof(request, values.name)
#define SIDE(name, member) {name, PARAM_CHOICE, offsetof(request, member), -1, .choices = side_names}
// clang-format on

/* The first STORED parameters are the air_values. */
enum { STORED = 10, FIRST_SIDE = STORED + 2 };
static const param params[] = {
    {"wind", PARAM_VECTOR, offsetof(request, values.wind), 0, ANY, "m/s",
     "the air's velocity at the start, and outside the domain", PARAM_LIVE},
    {VALUE(density), 1.204, POSITIVE, "kg/m^3", "mass per volume", PARAM_LIVE},
    {VALUE(viscosity), 1.81e-5, POSITIVE, "Pa s", "used only for drag", PARAM_LIVE},
    {VALUE(conductivity), 0.026, NON_NEGATIVE, "W/(m K)", "used only to heat grains", PARAM_LIVE},
    {VALUE(heat_capacity), 1005, POSITIVE, "J/(kg K)", "specific heat", PARAM_LIVE},
    {VALUE(vorticity_confinement), 0, NON_NEGATIVE, "1/s",
     "how fast eddies are spun up, for pictures", PARAM_LIVE},
    {VALUE(smoke_lifetime), 0, POSITIVE, "s",
     "the time in which smoke fades to 1/e; by default, it never fades",
     PARAM_LIVE | PARAM_OPTIONAL | PARAM_CLEARABLE},
    {VALUE(extinction), 8700, NON_NEGATIVE, "m^2/kg", "how dark smoke is drawn", PARAM_LIVE},
    {VALUE(tolerance), 1e-4, RANGE(0, 1), "",
     "the share of the divergence that a projection may leave", PARAM_LIVE},
    {"max_iterations", PARAM_INTEGER, offsetof(request, values.max_iterations), 50, RANGE(1, 10000),
     "", "the most iterations of a projection", PARAM_LIVE},
    {"dx", PARAM_NUMBER, offsetof(request, dx), 0, POSITIVE, "m",
     "the size of a cell, rounded to fit the domain; by default, twice the simulation's",
     PARAM_OPTIONAL},
    SIDE("sides", all_sides),
    SIDE("sides.xmin", sides[0]),
    SIDE("sides.xmax", sides[1]),
    SIDE("sides.ymin", sides[2]),
    SIDE("sides.ymax", sides[3]),
    SIDE("sides.zmin", sides[4]),
    SIDE("sides.zmax", sides[5]),
};

static const param_table stored = {"air", params, STORED};

/* ---- Making ---------------------------------------------------------------------------------- */

static mpmrt_status read_sides(air *air, const request *request) {
    const settings *settings = &air->world->settings;
    errors *errors = air->world->errors;
    unsigned kinds = 0;
    for (int face = 0; face < MAX_FACES; face++) {
        const char *name = params[FIRST_SIDE + face].name;
        int wall = settings->walls[face].kind;
        int given = request->sides[face];
        if (face >= 2 * settings->dimension) {
            TRY(given < 0 ? MPMRT_OK : REFUSE(errors, "%s is given, but the domain is 2D", name));
            continue;
        }
        if ((given >= 0 && (given == SIDE_PERIODIC) != (wall == WALL_PERIODIC)) ||
            (given < 0 && request->all_sides == SIDE_PERIODIC && wall != WALL_PERIODIC)) {
            return REFUSE(errors, "%s is periodic where the simulation's wall is, and only there",
                          name);
        }
        given = given < 0 ? request->all_sides : given;
        air->sides[face] = wall == WALL_PERIODIC ? SIDE_PERIODIC
                           : given >= 0          ? given
                           : wall == WALL_OPEN   ? SIDE_OPEN
                                                 : SIDE_WALL;
        /* An inflow that faces another is the first one's way out. */
        bool faces_inflow = face % 2 && air->sides[face - 1] == SIDE_INFLOW;
        kinds |= 1U << air->sides[face];
        kinds &= faces_inflow && air->sides[face] == SIDE_INFLOW ? ~(1U << SIDE_INFLOW) : ~0U;
    }
    return kinds >> SIDE_INFLOW & 1 && !(kinds >> SIDE_OPEN & 1)
               ? REFUSE(errors, "air that flows in needs a side that is 'open' to leave by")
               : MPMRT_OK;
}

/* The planes are the velocity, the scalars, the particles' drag and the pressure. */
static size_t float_count(const air *air) {
    return (size_t)(2 * air->world->settings.dimension + AIR_SCALARS + 1) * air_plane_size(air);
}

/* Fits a whole number of cells along each axis, and fills them with the wind. */
static mpmrt_status make_grid(air *air, double dx) {
    const settings *settings = &air->world->settings;
    vector length = bounds_size(settings->domain);
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        bool exists = axis < settings->dimension;
        air->cells[axis] = exists ? fmax(round(length.at[axis] / dx), 2) : 1;
        air->spacing[axis] = exists ? length.at[axis] / air->cells[axis] : 1;
        air->size[axis] =
            air->cells[axis] + (exists && air->sides[2 * (size_t)axis] != SIDE_PERIODIC);
        count *= air->size[axis];
    }
    if (count > 0x1p25) {
        return FAIL(
            air->world->errors, MPMRT_ERROR_MEMORY,
            "dx = %g m cuts the air into %.3g cells, and it may have %.3g; give it a larger dx", dx,
            count, 0x1p25);
    }
    size_t plane = air_plane_size(air) * sizeof(float);
    TRY(buffer_allocate(&air->planes, float_count(air) * sizeof(float)));
    for (int axis = 0; axis < settings->dimension; axis++) {
        union {
            float speed;
            uint32_t bits;
        } wind = {(float)air->values.wind.at[axis]};
        buffer_fill(&air->planes, (size_t)axis * plane, plane, wind.bits);
    }
    return MPMRT_OK;
}

static void air_free(void *air) {
    buffer_release(&((struct air *)air)->planes);
    free(air);
}

mpmrt_status air_create(world *world, const mpmrt_entry *settings, void **created) {
    request request;
    TRY(params_create(PARAM_TABLE("air", params), world->errors, settings,
                      world->settings.dimension, &request));
    if (air_of(world)) {
        return REFUSE(world->errors, "the simulation has air already; remove that first");
    }
    TRY(list_reserve(world_parts(world, "air"), world->errors));
    air *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (air){world, 0, request.values, world_buffer(world, "air")};
    mpmrt_status status = read_sides(made, &request);
    status = status ? status : make_grid(made, value_or(request.dx, 2 * world->settings.dx));
    status = status ? status : world_add_column(world, "air_drag");
    if (status) {
        air_free(made);
        return status;
    }
    system_add_part(world_system(world, "air"), made);
    world_touch(world);
    *created = made;
    return MPMRT_OK;
}

/* ---- In shaders and files -------------------------------------------------------------------- */

void air_bind(const air *air, kernel *kernel) {
    double sides[MAX_FACES];
    for (int face = 0; face < MAX_FACES; face++) {
        sides[face] = air->sides[face];
    }
    kernel_offer_buffer(kernel, "air_planes", &air->planes);
    kernel_offer_all(kernel, "air_cells", air->cells);
    kernel_offer_all(kernel, "air_size", air->size);
    kernel_offer_all(kernel, "air_spacing", air->spacing);
    kernel_offer_all(kernel, "air_sides", sides);
    kernel_offer_all(kernel, "air_wind", air->values.wind.at);
    kernel_offer(kernel, "air_count", (double)air_plane_size(air));
    kernel_offer(kernel, "ambient_temperature",
                 heat_settings_of(&air->world->settings)->ambient_temperature);
}

mpmrt_status air_download(const air *air, mpmrt_array *planes) {
    *planes = (mpmrt_array){MPMRT_FLOAT, 1, float_count(air)};
    TRY(array_allocate(planes, air->world->errors));
    buffer_read(&air->planes, 0, planes->count * sizeof(float), planes->data);
    return MPMRT_OK;
}

void air_upload(const air *air, const mpmrt_array *planes) {
    buffer_write(&air->planes, 0, planes->count * sizeof(float), planes->data);
}

static mpmrt_status air_serialize(codec *codec, void *object) {
    static const member members[] = {{"unexchanged", offsetof(air, unexchanged), 1},
                                     {"divergence_before", offsetof(air, divergence_before), 1},
                                     {"divergence_after", offsetof(air, divergence_after), 1},
                                     {"iterations", offsetof(air, iterations), 1}};
    air *air = object;
    codec_params(codec, stored, &air->values);
    codec_members(codec, members, COUNT_OF(members), air);
    interval_serialize(codec, &air->interval);
    air->is_projected = codec_flag(codec, "is_projected", air->is_projected);

    mpmrt_array planes;
    TRY(air_download(air, &planes));
    size_t cells = air_plane_size(air);
    float *pressure = (float *)planes.data + planes.count - cells;
    codec_floats(codec, "planes", planes.data, planes.count - cells, MEMBER_HASHED);
    if (codec_has(codec, "pressure")) { /* from version 2 */
        codec_floats(codec, "pressure", pressure, cells, 0);
    } else {
        memset(pressure, 0, cells * sizeof *pressure);
    }
    if (codec->mode == CODEC_LOAD) {
        air_upload(air, &planes);
    }
    mpmrt_array_free(&planes);
    return MPMRT_OK;
}

/* ---- As an object ---------------------------------------------------------------------------- */

mpmrt_status air_interrupt(air *air) {
    TRY(world_check_idle(air->world));
    TRY(clock_catch_up(air->world));
    air->interval = (coupling_interval){0};
    air->is_projected = false;
    return MPMRT_OK;
}

static mpmrt_status air_report(void *object, const char *key, report *report) {
    (void)key;
    const air *air = object;
    size_t dimension = (size_t)air->world->settings.dimension;
    params_report(stored, &air->values, report);
    for (size_t face = 0; face < 2 * dimension; face++) {
        report_add(report, params[FIRST_SIDE + face].name,
                   MPMRT_TEXT(side_names[air->sides[face]]));
    }
    report_add(report, "dx", MPMRT_NUMBER(air->spacing[0]));
    report_add(report, "cells", MPMRT_ARRAY(MPMRT_DOUBLE, 1, dimension, (void *)air->cells));
    report_add(report, "divergence_before", MPMRT_NUMBER(air->divergence_before));
    report_add(report, "divergence_error", MPMRT_NUMBER(air->divergence_after));
    report_add(report, "iterations", MPMRT_INTEGER((int64_t)air->iterations));
    return MPMRT_OK;
}

static mpmrt_status air_assign(void *object, const mpmrt_entry *settings) {
    static const char *const measured[] = {"cells", "divergence_before", "divergence_error",
                                           "iterations", NULL};
    air *air = object;
    world *world = air->world;
    request request = {air->values};
    TRY(refuse_measured(world->errors, settings, measured));
    TRY(params_assign(PARAM_TABLE("air", params), world->errors, settings,
                      world->settings.dimension, &request));
    air_values before = air->values;
    before.extinction = request.values.extinction; /* only pictures use it */
    TRY(params_equal(stored, &before, &request.values) ? MPMRT_OK : air_interrupt(air));
    air->values = request.values;
    return MPMRT_OK;
}

static void air_remove(void *object) {
    world *world = ((air *)object)->world;
    list_remove(world_parts(world, "air"), object);
    air_free(object);
    world_touch(world);
}

const object_class air_class = {"air", air_report, air_assign, NULL, air_remove};

const part_class air_parts = {
    "air", "airs", &air_class, air_free, .serialize = air_serialize, .fills_domain = true};
