#include "scene/prestress.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/spelling.h"
#include "particles/evaluate.h"
#include "particles/field_copy.h"
#include "particles/fields.h"
#include "scene/materials/stiffness.h"

/* The row and the column of xx, yy, zz, xy, yz and xz, which is the order of the GLSL type Six. */
enum { COMPONENTS = 6 };
static const int ROW[COMPONENTS] = {0, 1, 2, 0, 1, 0}, COLUMN[COMPONENTS] = {0, 1, 2, 1, 2, 2};

static double entry_of(const prestress *prestress, size_t row, int i, int j) {
    return prestress->given.kind == MPMRT_KIND_ARRAY
               ? array_get(&prestress->given.array, 3 * (size_t)i + (size_t)j, 0)
               : array_get(&prestress->rows, row, 3 * i + j);
}

static mpmrt_status check_row(world *world, const prestress *prestress, size_t row) {
    double size = 0;
    for (int k = 0; k < COMPONENTS; k++) {
        size = fmax(size, fabs(entry_of(prestress, row, ROW[k], COLUMN[k])));
    }
    for (int k = 3; k < COMPONENTS; k++) {
        double upper = entry_of(prestress, row, ROW[k], COLUMN[k]);
        double lower = entry_of(prestress, row, COLUMN[k], ROW[k]);
        char a = "xyz"[ROW[k]];
        char b = "xyz"[COLUMN[k]];
        if (fabs(upper - lower) > 1e-4 * size) {
            return REFUSE(world->errors,
                          "stress must be symmetric, but has %c%c = %g and %c%c = %g", a, b, upper,
                          b, a, lower);
        }
        if (COLUMN[k] == world->settings.dimension && upper != 0) {
            return REFUSE(world->errors, "stress has %c%c = %g, which must be 0 in 2D", a, b,
                          upper);
        }
    }
    return MPMRT_OK;
}

mpmrt_status prestress_evaluate(world *world, prestress *prestress, const mpmrt_array *positions) {
    static const char *const words[] = {"at_rest"};
    mpmrt_value given = prestress->given;
    if (given.kind == MPMRT_KIND_TEXT) {
        return FIND_NAMED(world->errors, "stress", given.text, words) < 0 ? MPMRT_ERROR_ARGUMENT
                                                                          : MPMRT_OK;
    }
    if (given.kind == MPMRT_KIND_ARRAY) {
        if (given.array.width != 1 || given.array.count != 9) {
            return REFUSE(world->errors, "stress must be " PRESTRESS_FORM ", in 2D too");
        }
        TRY(array_check(&given.array, &(mpmrt_array){MPMRT_FLOAT, 1, 9}, world->errors, "stress"));
        return check_row(world, prestress, 0);
    }
    if (given.kind == MPMRT_KIND_FUNCTION) {
        TRY(evaluate_at(world, given.function, "stress", positions, 9, &prestress->rows));
    }
    for (size_t row = 0; row < prestress->rows.count; row++) {
        TRY(check_row(world, prestress, row));
    }
    return MPMRT_OK;
}

/* Strains the newest particles to these stresses. A NaN leaves that component's strain alone. */
static mpmrt_status impose(material *material, const mpmrt_array *targets, bool is_weight) {
    world *world = material->world;
    kernel *kernel = NULL;
    uint32_t missed = 0;
    TRY(materials_choose_stiffness(world));
    TRY(world_kernel_with_outcome(world, "scene/prestress.comp", "", sizeof missed, &kernel));
    kernel_set(kernel, "is_weight", is_weight);
    TRY(field_copy_in_by(world, kernel, targets));
    buffer_read(&world->scratch, 0, sizeof missed, &missed);
    material->state.follows_scene = 0; /* another modulus would change the stress */
    world_touch(world);
    if (missed > 0) {
        warn(world->errors,
             "%u particles cannot bear the stress that they are to start with, and have the "
             "nearest that they can",
             missed);
    }
    return MPMRT_OK;
}

mpmrt_status prestress_write(const prestress *prestress, material *material, size_t count) {
    if (prestress->given.kind == MPMRT_KIND_NONE || prestress->given.kind == MPMRT_KIND_TEXT) {
        return MPMRT_OK;
    }
    world *world = material->world;
    mpmrt_array targets = {MPMRT_FLOAT, COMPONENTS, count};
    TRY(array_allocate(&targets, world->errors));
    for (size_t row = 0; row < count; row++) {
        for (int k = 0; k < COMPONENTS; k++) {
            bool exists = k < 4 || world->settings.dimension == 3;
            array_set(&targets, row, k, exists ? entry_of(prestress, row, ROW[k], COLUMN[k]) : NAN);
        }
    }
    world_touch(world); /* so that a modulus is chosen with the new particles in view */
    mpmrt_status status = impose(material, &targets, false);
    mpmrt_array_free(&targets);
    return status;
}

/* ---- At rest --------------------------------------------------------------------------------- */

enum { POSITIONS, BODIES, SHARES, DENSITIES, INPUTS };

/* A resting particle in its vertical column, which is as wide as the coarsest lattice's spacing. */
typedef struct weight {
    double column[2];
    double depth;
    double density, spacing, thickness;
    double cover; /* how deep it lies if it is the top of a column */
    size_t row;
    double overburden; /* the mass per area above it */
} weight;

static int compare_weights(const void *first, const void *second) {
    const weight *a = first;
    const weight *b = second;
    const double gaps[] = {a->column[0] - b->column[0], a->column[1] - b->column[1],
                           a->depth - b->depth, (double)a->row - (double)b->row};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i] != 0) {
            return gaps[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

static bool is_resting(const world *world, uint32_t id) {
    for (size_t i = 0; i < world->resting.count; i++) {
        if (((const uint32_t *)world->resting.items)[i] == id) {
            return true;
        }
    }
    return false;
}

/* The spacing of a body's lattice, or 0 if it has none. The world does not list `newest` yet. */
static double lattice_spacing(const world *world, const body *newest, uint32_t id) {
    const body *found = newest;
    for (size_t i = world->bodies.count; found->id != id && i > 0; i--) {
        found = world->bodies.items[i - 1];
    }
    return found->id == id ? found->spacing : 0;
}

/* A cut particle is a layer as wide as a lattice site. It begins on the lattice, so at the top of a
 * column it reaches as far above its centroid as the lattice's plane is below. */
static void set_size(const settings *settings, double share, double lattice, weight *weight) {
    double volume = lattice > 0 ? share / pow(lattice / settings->dx, settings->dimension) : 1;
    bool is_cut = fabs(volume - 1) > 1e-4;
    weight->spacing = lattice > 0 ? lattice : settings->dx * pow(share, 1.0 / settings->dimension);
    weight->thickness = weight->spacing * (is_cut ? volume : 1);
    weight->cover =
        is_cut ? lattice * ceil(weight->depth / lattice) - weight->depth : weight->thickness / 2;
}

static void list_weights(const world *world, const body *newest, int axis,
                         const mpmrt_array *inputs, dynarray *weights) {
    const settings *settings = &world->settings;
    double widest = 0;
    double lattice = 0;
    uint32_t last_id = 0; /* rows come body by body, so few need to look up a lattice */
    for (size_t row = 0; row < inputs[BODIES].count; row++) {
        uint32_t id = (uint32_t)array_get(&inputs[BODIES], row, 0);
        if (!is_resting(world, id)) {
            continue;
        }
        lattice = id == last_id ? lattice : lattice_spacing(world, newest, id);
        last_id = id;
        vector x = vector_subtract(array_vector(&inputs[POSITIONS], row), settings->domain.min);
        weight own = {{x.at[(axis + 1) % 3], x.at[(axis + 2) % 3]},
                      settings->gravity.at[axis] < 0 ? -x.at[axis] : x.at[axis],
                      array_get(&inputs[DENSITIES], row, 0),
                      .row = row};
        set_size(settings, array_get(&inputs[SHARES], row, 0), lattice, &own);
        widest = fmax(widest, own.spacing);
        dynarray_add(weights, &own);
    }
    double width = settings->dx / fmax(round(settings->dx / widest), 1);
    for (size_t i = 0; i < weights->count; i++) {
        double *column = ((weight *)weights->items)[i].column;
        column[0] = floor(column[0] / width);
        column[1] = floor(column[1] / width);
    }
}

static bool bears(const weight *lower, const weight *upper, double dx) {
    return lower->column[0] == upper->column[0] && lower->column[1] == upper->column[1] &&
           lower->depth - upper->depth < 1.25 * dx;
}

/* Sorts the weights into columns, and sums down each. It integrates over depth and does not count
 * particles, since columns catch different numbers of them where spacings differ. A gap of more
 * than a cell passes nothing on. */
static void sum_columns(weight *weights, size_t count, double dx) {
    qsort(weights, count, sizeof *weights, compare_weights);
    for (weight *own = weights; own < weights + count; own++) {
        if (own > weights && bears(own, own - 1, dx)) {
            const weight *over = own - 1;
            double density = (own->density * own->thickness + over->density * over->thickness) /
                             (own->thickness + over->thickness);
            own->overburden = over->overburden + density * (own->depth - over->depth);
        } else {
            bool is_borne = own + 1 < weights + count && bears(own + 1, own, dx);
            own->overburden = own->density * (is_borne ? own->cover : own->thickness / 2);
        }
    }
}

/* Only the plane across the axis bears the weight, and nothing strains along that plane. */
static void aim_at_weights(const settings *settings, int axis, const dynarray *weights,
                           mpmrt_array *targets) {
    double down = settings->gravity.at[axis] < 0 ? 1 : -1;
    for (int k = 0; k < COMPONENTS; k++) {
        bool is_loaded = (ROW[k] == axis || COLUMN[k] == axis) && COLUMN[k] < settings->dimension;
        for (size_t row = 0; row < targets->count; row++) {
            array_set(targets, row, k, NAN);
        }
        for (size_t i = 0; is_loaded && i < weights->count; i++) {
            const weight *own = (const weight *)weights->items + i;
            double pull = down * settings->gravity.at[ROW[k] + COLUMN[k] - axis];
            array_set(targets, own->row, k, pull * own->overburden);
        }
    }
}

/* Finds each resting particle's stress, with weight acting along the axis nearest to gravity. */
static mpmrt_status find_targets(world *world, const body *newest, mpmrt_array *inputs,
                                 dynarray *weights, mpmrt_array *targets) {
    static const field_name names[INPUTS] = {FIELD_POSITION, FIELD_BODY, FIELD_SHARE,
                                             FIELD_REST_DENSITY};
    const double *gravity = world->settings.gravity.at;
    int axis = 1;
    for (int other = 0; other < 3; other++) {
        axis = fabs(gravity[other]) > fabs(gravity[axis]) ? other : axis;
    }
    for (int i = 0; i < INPUTS; i++) {
        TRY(field_read(world, names[i], &inputs[i]));
    }
    list_weights(world, newest, axis, inputs, weights);
    TRY(dynarray_check(weights, world->errors));
    TRY(array_allocate(targets, world->errors));
    if (weights->count > 0) {
        sum_columns(weights->items, weights->count, world->settings.dx);
    }
    aim_at_weights(&world->settings, axis, weights, targets);
    return MPMRT_OK;
}

mpmrt_status prestress_settle(const prestress *prestress, material *material, const body *body) {
    world *world = material->world;
    if (prestress->given.kind != MPMRT_KIND_TEXT || world->particles.count == 0) {
        return MPMRT_OK;
    }
    dynarray_add(&world->resting, &body->id);
    TRY(dynarray_check(&world->resting, world->errors));
    mpmrt_array inputs[INPUTS] = {0};
    dynarray weights = DYNARRAY_OF(weight);
    mpmrt_array targets = {MPMRT_FLOAT, COMPONENTS, world->particles.count};
    mpmrt_status status = find_targets(world, body, inputs, &weights, &targets);
    for (int i = 0; i < INPUTS; i++) {
        mpmrt_array_free(&inputs[i]);
    }
    dynarray_free(&weights);
    status = status ? status : impose(material, &targets, true);
    mpmrt_array_free(&targets);
    return status;
}
