#include "scene/overburden.h"

#include <stdlib.h>

#include "base/array.h"
#include "particles/fields.h"

enum { POSITIONS, BODIES, SHARES, DENSITIES, INPUTS };

/* A particle in its column, which is as wide as the coarsest lattice's spacing. */
typedef struct weight {
    double column[2];
    double depth;
    double density, spacing, thickness;
    double cover; /* how deep it lies if it is the top of a column */
    size_t row;
} weight;

static bool is_same_column(const weight *a, const weight *b) {
    return a->column[0] == b->column[0] && a->column[1] == b->column[1];
}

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

static bool rests(const world *world, const mpmrt_array *bodies, size_t row) {
    for (size_t i = 0; i < world->resting.count; i++) {
        if (((const uint32_t *)world->resting.items)[i] == array_get(bodies, row, 0)) {
            return true;
        }
    }
    return false;
}

/* Looks up the spacing of a body's lattice. Rows come body by body, so it keeps the last. */
typedef struct spacings {
    const world *world;
    const body *newest, *last;
} spacings;

/* 0 for a particle that was not put on a lattice. */
static double lattice_spacing(spacings *spacings, const mpmrt_array *bodies, size_t row) {
    const list *listed = &spacings->world->bodies;
    double id = array_get(bodies, row, 0);
    if (spacings->last->id != id) {
        spacings->last = spacings->newest;
        for (size_t i = listed->count; spacings->last->id != id && i > 0; i--) {
            spacings->last = listed->items[i - 1];
        }
    }
    return spacings->last->id == id ? spacings->last->spacing : 0;
}

/* A cut particle is a layer as wide as a site. It begins on the lattice, so at the top of a column
 * it reaches as far above its centroid as the lattice's plane is below. */
static void size_up(const settings *settings, double share, double lattice, weight *weight) {
    double volume = lattice > 0 ? share / pow(lattice / settings->dx, settings->dimension) : 1;
    bool is_cut = fabs(volume - 1) > 1e-4;
    weight->spacing = lattice > 0 ? lattice : settings->dx * pow(share, 1.0 / settings->dimension);
    weight->thickness = weight->spacing * (is_cut ? volume : 1);
    weight->cover =
        is_cut ? lattice * ceil(weight->depth / lattice) - weight->depth : weight->thickness / 2;
}

static void list_weights(spacings spacings, int axis, const mpmrt_array *inputs,
                         dynarray *weights) {
    const settings *settings = &spacings.world->settings;
    double widest = 0;
    for (size_t row = 0; row < inputs[BODIES].count; row++) {
        if (!rests(spacings.world, &inputs[BODIES], row)) {
            continue;
        }
        vector x = vector_subtract(array_vector(&inputs[POSITIONS], row), settings->domain.min);
        weight own = {{x.at[(axis + 1) % 3], x.at[(axis + 2) % 3]},
                      settings->gravity.at[axis] < 0 ? -x.at[axis] : x.at[axis],
                      array_get(&inputs[DENSITIES], row, 0),
                      .row = row};
        size_up(settings, array_get(&inputs[SHARES], row, 0),
                lattice_spacing(&spacings, &inputs[BODIES], row), &own);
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
    return is_same_column(lower, upper) && lower->depth - upper->depth < 1.25 * dx;
}

/* By depth and not by count, since columns catch unlike numbers of particles where their spacings
 * differ. A gap of over a cell passes nothing on. */
static void add_up(const weight *weights, size_t count, double dx, mpmrt_array *loads) {
    double above = 0;
    for (const weight *own = weights; own < weights + count; own++) {
        if (own > weights && bears(own, own - 1, dx)) {
            const weight *over = own - 1;
            double density = (own->density * own->thickness + over->density * over->thickness) /
                             (own->thickness + over->thickness);
            above += density * (own->depth - over->depth);
        } else {
            bool is_borne = own + 1 < weights + count && bears(own + 1, own, dx);
            above = own->density * (is_borne ? own->cover : own->thickness / 2);
        }
        array_set(loads, own->row, 0, above);
    }
}

static mpmrt_status measure(world *world, const body *newest, int axis, mpmrt_array *inputs,
                            dynarray *weights, mpmrt_array *loads) {
    static const field_name names[INPUTS] = {FIELD_POSITION, FIELD_BODY, FIELD_SHARE,
                                             FIELD_REST_DENSITY};
    for (int i = 0; i < INPUTS; i++) {
        TRY(field_read(world, names[i], &inputs[i]));
    }
    list_weights((spacings){world, newest, newest}, axis, inputs, weights);
    TRY(dynarray_check(weights, world->errors));
    TRY(array_allocate(loads, world->errors));
    for (size_t row = 0; row < loads->count; row++) {
        array_set(loads, row, 0, NAN);
    }
    if (weights->count > 0) {
        qsort(weights->items, weights->count, sizeof(weight), compare_weights);
        add_up(weights->items, weights->count, world->settings.dx, loads);
    }
    return MPMRT_OK;
}

mpmrt_status overburden_measure(world *world, const body *newest, int axis, mpmrt_array *loads) {
    mpmrt_array inputs[INPUTS] = {0};
    dynarray weights = DYNARRAY_OF(weight);
    *loads = (mpmrt_array){MPMRT_DOUBLE, 1, world->particles.count};
    mpmrt_status status = measure(world, newest, axis, inputs, &weights, loads);
    for (int i = 0; i < INPUTS; i++) {
        mpmrt_array_free(&inputs[i]);
    }
    dynarray_free(&weights);
    return status;
}
