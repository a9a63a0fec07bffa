#include "scene/body_create.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/random.h"
#include "constitutive/material_use.h"
#include "constitutive/solids.h"
#include "io/column_choice.h"
#include "particles/balance.h"
#include "particles/evaluate.h"
#include "particles/fields.h"
#include "particles/origins.h"
#include "particles/variation.h"
#include "rigid/collider_list.h"
#include "scene/append.h"
#include "scene/fill/fill.h"
#include "scene/fill/occupancy.h"
#include "scene/fill/point_file.h"
#include "scene/materials/material_object.h"
#include "scene/prestress.h"

enum { POSITIONS, VELOCITIES, MASSES, AFFINES, LISTS };

static const field_name list_fields[LISTS] = {FIELD_POSITION, FIELD_VELOCITY, FIELD_MASS,
                                              FIELD_AFFINE};

typedef struct request {
    mpmrt_value lists[LISTS];
    mpmrt_value shape, columns, material, velocity, temperature;
    double jitter, depth, friction;
    bool separate;
    int64_t per_cell, seed;
    prestress stress;
    variations variations;

    /* What follows from those settings. */
    material *made_of;
    int per_side;
    double share; /* of a cell, for each particle or on average */
    vector uniform_velocity;
    layout layout;
    const shape *outline; /* the shape, kept if the particles have its true volume */
    filled filled;
    mpmrt_array velocities, temperatures; /* owned */
} request;

#define VALUE(name, member, meaning, allowed, ...)                                                 \
    {                                                                                              \
        name, PARAM_VALUE, offsetof(request, member), 0, ANY, "", meaning,                         \
            __VA_ARGS__.kinds = allowed                                                            \
    }

static const param params[] = {
    VALUE("positions", lists[POSITIONS], "a list of vectors, an array, or a point file's path",
          KIND(ARRAY) | KIND(TEXT), ),
    VALUE("velocities", lists[VELOCITIES], "a list of vectors, or an array", KIND(ARRAY), ),
    VALUE("masses", lists[MASSES], "a list of numbers, or an array", KIND(ARRAY), ),
    VALUE("affines", lists[AFFINES], "a list of flat matrices, or an array", KIND(ARRAY), ),
    COLUMNS_PARAM(offsetof(request, columns)),
    VALUE("shape", shape, "a shape, such as a box", KIND(HANDLE), ),
    VALUE("material", material, "a material of this simulation", KIND(HANDLE), PARAM_REQUIRED, ),
    VALUE("velocity", velocity, "a vector in m/s, or a function of position that gives one",
          KIND(ARRAY) | KIND(FUNCTION), ),
    VALUE("temperature", temperature, "a number in K, or a function of position that gives one",
          KIND(NUMBER) | KIND(FUNCTION), ),
    VALUE("stress", stress.given, PRESTRESS_FORM, KIND(TEXT) | KIND(ARRAY) | KIND(FUNCTION), ),
    {"vary", PARAM_GROUP, .meaning = "a table of parameter = function of position"},
    {"jitter", PARAM_NUMBER, offsetof(request, jitter), 0, RANGE(0, 1), "",
     "the share of the spacing within which particles move at random"},
    {"depth", PARAM_NUMBER, offsetof(request, depth), 1, POSITIVE, "m",
     "in 2D, scales the body's mass and force"},
    {"per_cell", PARAM_INTEGER, offsetof(request, per_cell), 0, RANGE(1, 4096), "",
     "particles in a cell, a square or cube number; by default, 4 in 2D and 8 in 3D"},
    {"seed", PARAM_INTEGER, offsetof(request, seed), 0, ANY, "", "the seed of the jitter"},
    {"separate", PARAM_BOOLEAN, offsetof(request, separate), 0, ANY, "",
     "whether the body slides on other material, and does not stick"},
    {"friction", PARAM_NUMBER, offsetof(request, friction), 0, NON_NEGATIVE, "",
     "Coulomb's coefficient of a separate body on other material"},
};

/* ---- Checking -------------------------------------------------------------------------------- */

static mpmrt_status check_combination(world *world, const request *request) {
    errors *errors = world->errors;
    bool has_shape = request->shape.kind;
    if (has_shape == (bool)request->lists[POSITIONS].kind) {
        return REFUSE(errors, "a body needs either a shape or positions");
    }
    for (int i = VELOCITIES; has_shape && i < LISTS; i++) {
        if (request->lists[i].kind) {
            return REFUSE(errors, "%s goes with positions, and not with a shape", params[i].name);
        }
    }
    if (request->columns.kind && request->lists[POSITIONS].kind != MPMRT_KIND_TEXT) {
        return REFUSE(errors, "columns goes with positions that are the path of a point file");
    }
    if (!has_shape && request->jitter > 0) {
        return REFUSE(errors, "jitter goes with a shape, and not with positions");
    }
    if (request->velocity.kind && request->lists[VELOCITIES].kind) {
        return REFUSE(errors, "a body takes velocity or velocities, not both");
    }
    if (request->depth != 1 && world->settings.dimension == 3) {
        return REFUSE(errors, "depth is for 2D, and the simulation is 3D");
    }
    return MPMRT_OK;
}

static mpmrt_status check_solver(const world *world, const request *request) {
    const struct {
        const char *name;
        bool is_given;
        unsigned solvers;
    } options[] = {{"separate", request->separate, BY_MPM},
                   {"stress", request->stress.given.kind, BY_MPM},
                   {"depth", request->depth != 1, BY_MPM},
                   {"affines", request->lists[AFFINES].kind, BY_GRIDS},
                   {"per_cell", request->per_side != 2, BY_GRIDS}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        TRY(require_solver(world->errors, solver_of(request->made_of),
                           options[i].is_given ? options[i].solvers : BY_ALL, "%s",
                           options[i].name));
    }
    return MPMRT_OK;
}

/* A block's key holds its site and its velocity field in 32 bits, which limits the fields. */
static mpmrt_status read_separate(world *world, request *request) {
    const double *span = world->settings.lattice.block_span;
    double sites = span[0] * span[1] * fmax(span[2], 1);
    double most = fmin(MAX_FIELDS, floor((UINT32_MAX - 1) / sites)) - 1;
    if (!request->separate) {
        return request->friction > 0 ? REFUSE(world->errors, "friction goes with separate = true: "
                                                             "other bodies stick together")
                                     : MPMRT_OK;
    }
    if (world->separate.count >= most) {
        return REFUSE(world->errors, "this simulation may have %g separate bodies", most);
    }
    layout_add(&request->layout, "field");
    return MPMRT_OK;
}

static mpmrt_status read_per_side(world *world, request *request) {
    int dimension = world->settings.dimension;
    double per_cell = request->per_cell ? (double)request->per_cell : pow(2, dimension);
    double side = pow(per_cell, 1.0 / dimension);
    request->per_side = (int)lround(side);
    request->share = 1 / per_cell;
    if (pow(request->per_side, dimension) != per_cell) {
        return REFUSE(world->errors, "per_cell must be a %s, such as %g or %g, but is %g",
                      dimension == 3 ? "cube" : "square", pow(floor(side), dimension),
                      pow(ceil(side), dimension), per_cell);
    }
    return MPMRT_OK;
}

static mpmrt_status check_lists(world *world, const request *request) {
    size_t count = request->lists[POSITIONS].array.count;
    if (count == 0) {
        return REFUSE(world->errors, "positions is empty");
    }
    for (int i = 0; i < LISTS; i++) {
        const mpmrt_array *rows = &request->lists[i].array;
        if (!request->lists[i].kind) {
            continue;
        }
        if (rows->count != count) {
            return REFUSE(world->errors, "%s has %zu rows, and positions has %zu", params[i].name,
                          rows->count, count);
        }
        TRY(field_check(world, list_fields[i], params[i].name, rows, NULL));
    }
    return MPMRT_OK;
}

static mpmrt_status load_positions(world *world, request *request) {
    const char *path = request->lists[POSITIONS].text;
    TRY(point_file_load(world, path, request->columns, &request->filled.positions));
    request->lists[POSITIONS] = (mpmrt_value){MPMRT_KIND_ARRAY, .array = request->filled.positions};
    mpmrt_status status = check_lists(world, request);
    if (status) {
        return FAIL(world->errors, status, "%s: %s", path, world->errors->message);
    }
    bool is_sized = request->lists[MASSES].kind || request->per_cell;
    return is_sized ? MPMRT_OK : point_file_size(world, path, &request->filled, &request->share);
}

static bool has_usual_share(const world *world, const request *request) {
    return request->share == ldexp(1, -world->settings.dimension);
}

static mpmrt_status read_request(world *world, const mpmrt_entry *settings, request *request) {
    int dimension = world->settings.dimension;
    TRY(params_create(PARAM_TABLE("body", params), world->errors, settings, dimension, request));
    TRY(check_combination(world, request));
    TRY(read_per_side(world, request));
    TRY(registry_find(&world->host->registry, request->material.handle, &material_class, world,
                      (void **)&request->made_of));
    TRY(check_solver(world, request));
    if (request->velocity.kind == MPMRT_KIND_ARRAY) {
        const param velocity = {"velocity", PARAM_VECTOR, 0, 0, ANY, "m/s"};
        TRY(param_store(&velocity, world->errors, request->velocity, &dimension,
                        &request->uniform_velocity));
    }
    if (!entries_find(settings, "seed").kind) {
        request->seed = (int64_t)random_mix((uint64_t)world->settings.seed, world->bodies_made);
    }
    bool is_file = request->lists[POSITIONS].kind == MPMRT_KIND_TEXT;
    TRY(is_file ? load_positions(world, request) : MPMRT_OK);
    request->layout = world->particles.layout;
    material_extend_layout(request->made_of, &request->layout);
    TRY(variations_read(request->made_of, settings, &request->layout, &request->variations));
    if (request->lists[MASSES].kind || request->depth != 1) {
        layout_add_sizes(&request->layout);
    } else if (!has_usual_share(world, request)) {
        layout_add(&request->layout, "given_share");
    }
    if (request->temperature.kind) {
        layout_add(&request->layout, "temperature");
        world_extend_layout(world, &request->layout);
        material_extend_layout(request->made_of, &request->layout);
    }
    TRY(read_separate(world, request));
    TRY(layout_check(&request->layout, world->errors));
    return request->shape.kind || is_file ? MPMRT_OK : check_lists(world, request);
}

/* ---- Turning a shape and functions into lists ------------------------------------------------ */

static mpmrt_status fill(world *world, request *request) {
    size_t limit = particles_limit(&world->particles, &request->layout);
    filling filling = {.per_side = request->per_side,
                       .limit = limit > world->particles.count ? limit - world->particles.count : 0,
                       .jitter = request->jitter,
                       .seed = (uint64_t)request->seed,
                       .cuts = solver_of(request->made_of) == SOLVER_MPM};
    TRY(shape_find(&world->host->registry, request->shape.handle, world->settings.dimension,
                   &filling.shape));
    TRY(fill_shape(world, filling, &request->filled));
    request->outline = filling.cuts ? shape_keep(filling.shape) : NULL;
    request->lists[POSITIONS] = (mpmrt_value){MPMRT_KIND_ARRAY, .array = request->filled.positions};
    return MPMRT_OK;
}

static mpmrt_status evaluate_temperature(world *world, request *request) {
    const mpmrt_array *positions = &request->lists[POSITIONS].array;
    mpmrt_array *rows = &request->temperatures;
    if (request->temperature.kind == MPMRT_KIND_FUNCTION) {
        TRY(evaluate_at(world, request->temperature.function, "temperature", positions, 1, rows));
        return field_check(world, FIELD_TEMPERATURE, "temperature", rows, NULL);
    }
    const param number = {"temperature", PARAM_NUMBER, 0, 0, POSITIVE, "K"};
    double value = request->made_of->state.values.temperature;
    TRY(request->temperature.kind
            ? param_store(&number, world->errors, request->temperature, &(int){0}, &value)
            : MPMRT_OK);
    *rows = (mpmrt_array){MPMRT_FLOAT, 1, positions->count};
    TRY(array_allocate(rows, world->errors));
    for (size_t row = 0; row < rows->count; row++) {
        array_set(rows, row, 0, value);
    }
    return MPMRT_OK;
}

static mpmrt_status evaluate(world *world, request *request) {
    const mpmrt_array *positions = &request->lists[POSITIONS].array;
    if (request->velocity.kind == MPMRT_KIND_FUNCTION) {
        TRY(evaluate_at(world, request->velocity.function, "velocity", positions, positions->width,
                        &request->velocities));
        request->lists[VELOCITIES] = (mpmrt_value){MPMRT_KIND_ARRAY, .array = request->velocities};
    }
    TRY(layout_has(&request->layout, "temperature") ? evaluate_temperature(world, request)
                                                    : MPMRT_OK);
    TRY(variations_evaluate(&request->variations, positions));
    return prestress_evaluate(world, &request->stress, positions);
}

/* Makes the phases that the body's temperatures call for. They may widen the world's layout, so
 * this rebuilds the request's layout on the new one. */
static mpmrt_status add_phases(world *world, request *request) {
    TRY(materials_expect_temperatures(world, request->made_of, &request->temperatures));
    layout wanted = request->layout;
    request->layout = world->particles.layout;
    request->layout.is_full = wanted.is_full;
    for (int i = 0; i < wanted.column_count; i++) {
        layout_add(&request->layout, wanted.columns[i].name);
    }
    material_extend_layout(request->made_of, &request->layout);
    return MPMRT_OK;
}

/* ---- Adding ---------------------------------------------------------------------------------- */

static mpmrt_status write_lists(world *world, const request *request) {
    /* Sizes come first, since a particle's mass is fixed when it gets a temperature. */
    if (request->filled.sizes.data) {
        kernel *kernel = NULL;
        TRY(world_kernel(world, "scene/fill/cut_sizes.comp", "", &kernel));
        TRY(field_copy_in_by(world, kernel, &request->filled.sizes));
    }
    for (int i = 0; i < LISTS; i++) {
        if (request->lists[i].kind) {
            TRY(field_write_newest(world, list_fields[i], &request->lists[i].array));
        }
    }
    const mpmrt_array *positions = &request->lists[POSITIONS].array;
    TRY(variations_write(&request->variations));
    if (request->temperatures.data) {
        TRY(field_write_newest(world, FIELD_FIRST_TEMPERATURE, &request->temperatures));
    }
    TRY(prestress_write(&request->stress, request->made_of, positions->count));
    TRY(origins_record(world, positions));
    if (world->steps == 0) {
        signature_add(&world->opening, positions,
                      request->shape.kind ? request->filled.whole : headcount_of(positions));
    }
    return MPMRT_OK;
}

/* Gives the appended particles their values, and removes those inside colliders. */
static mpmrt_status initialize(world *world, const request *request, body *body, size_t *removed) {
    TRY(write_lists(world, request));
    if (request->outline) {
        body->footprint = footprint_of(world, request->outline, body->count, request->jitter > 0);
    }
    if (request->separate) {
        world->separate.friction[++world->separate.count] = request->friction;
    }
    world_rearrange(world);
    world_end_hold(world);
    TRY(colliders_clear_inside(world, 0, world->particles.count - body->count, removed));
    return prestress_settle(&request->stress, request->made_of, body);
}

static mpmrt_status append(world *world, const request *request, body *body) {
    new_particles added = {request->made_of,
                           request->layout,
                           body->count,
                           body->id,
                           request->uniform_velocity,
                           .field = request->separate ? world->separate.count + 1 : 0,
                           .share = has_usual_share(world, request) ? 0 : request->share,
                           .depth = request->depth == 1 ? 0 : request->depth};
    const struct {
        size_t origins, resting;
        uint32_t separate;
        scene_signature opening;
    } before = {world->origins.count, world->resting.count, world->separate.count, world->opening};
    kernel *kernel = NULL;
    TRY(ledger_before_change(world));
    TRY(append_begin(world, &added, false, &kernel));
    kernel_run(kernel, body->count);
    size_t removed = 0;
    mpmrt_status status = initialize(world, request, body, &removed);
    if (status && removed == 0) { /* nothing has sorted the new particles, so undo all */
        append_undo(world, body->count);
        world->origins.count = before.origins;
        world->resting.count = before.resting;
        world->separate.count = before.separate;
        world->opening = before.opening;
        return status;
    }
    world->bodies_made++;
    body->count -= removed;
    if (body->count == 0) {
        warn(world->errors,
             "all %zu particles of body %u start inside a collider, and are "
             "removed; a container is a solid less its cavity, or a :shell",
             removed, body->id);
    }
    return status;
}

static mpmrt_status add(world *world, const mpmrt_entry *settings, request *request, body *body) {
    TRY(read_request(world, settings, request));
    TRY(request->shape.kind ? fill(world, request) : MPMRT_OK);
    if (request->filled.sizes.data) {
        layout_add(&request->layout, "given_share");
        layout_add(&request->layout, "to_surface");
    }
    solid_body_extend_layout(request->made_of, &request->lists[POSITIONS].array,
                             pow(request->share, -1.0 / world->settings.dimension),
                             &request->layout);
    TRY(evaluate(world, request));
    TRY(request->temperatures.data ? add_phases(world, request) : MPMRT_OK);
    TRY(list_reserve(&world->bodies, world->errors));
    TRY(registry_reserve(
        &world->host->registry)); /* the script's functions may have made objects */
    *body = (struct body){world->bodies_made + 1, request->lists[POSITIONS].array.count,
                          request->shape.kind ? world->settings.dx / request->per_side : 0};
    world->bodies_made += body->count == 0;
    return body->count > 0 ? append(world, request, body) : MPMRT_OK;
}

mpmrt_status body_create(world *world, const mpmrt_entry *settings, void **created) {
    body *body = calloc(1, sizeof *body);
    if (!body) {
        return OUT_OF_MEMORY(world->errors);
    }
    request request = {0};
    bool was_pristine = occupancy_is_pristine(world);
    size_t count_before = world->particles.count;
    mpmrt_status status = add(world, settings, &request, body);
    shape_release(request.outline);
    mpmrt_array_free(&request.filled.positions);
    mpmrt_array_free(&request.filled.sizes);
    mpmrt_array_free(&request.velocities);
    mpmrt_array_free(&request.temperatures);
    mpmrt_array_free(&request.stress.rows);
    variations_free(&request.variations);
    if (status) {
        body_free(body);
        return status;
    }
    if (was_pristine && world->particles.count == count_before + body->footprint.count) {
        body->pristine_revision = world->revision;
        body->pristine_steps = world->steps;
    }
    list_append(&world->bodies, body);
    *created = body;
    return MPMRT_OK;
}
