#include "sim/overburden.h"

#include <stdlib.h>

#include "base/array.h"
#include "sim/fields.h"

enum { POSITIONS, BODIES, SHARES, DENSITIES, INPUTS };

/* A particle in its column, which is as wide as the coarsest lattice's spacing. */
typedef struct weight {
    double column[2];
    double depth;
    double density, spacing;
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

static void list_weights(const world *world, int axis, const mpmrt_array *inputs, pile *weights) {
    const settings *settings = &world->settings;
    int dimension = settings->dimension;
    double top_share = 0;
    for (size_t row = 0; row < inputs[BODIES].count; row++) {
        if (rests(world, &inputs[BODIES], row)) {
            top_share = fmax(top_share, array_get(&inputs[SHARES], row, 0));
        }
    }
    double width = settings->dx / fmax(round(pow(top_share, -1.0 / dimension)), 1);
    for (size_t row = 0; row < inputs[BODIES].count; row++) {
        if (!rests(world, &inputs[BODIES], row)) {
            continue;
        }
        vector x = vector_subtract(array_vector(&inputs[POSITIONS], row), settings->domain.min);
        double spacing = settings->dx * pow(array_get(&inputs[SHARES], row, 0), 1.0 / dimension);
        pile_add(weights, &(weight){{floor(x.at[(axis + 1) % 3] / width),
                                     floor(x.at[(axis + 2) % 3] / width)},
                                    settings->gravity.at[axis] < 0 ? -x.at[axis] : x.at[axis],
                                    array_get(&inputs[DENSITIES], row, 0),
                                    spacing,
                                    row});
    }
}

/* By depth and not by count, since columns catch unlike numbers of particles where their spacings
 * differ. A gap of over a cell passes nothing on. */
static void add_up(const weight *weights, size_t count, double dx, mpmrt_array *loads) {
    double above = 0;
    for (const weight *own = weights; own < weights + count; own++) {
        const weight *over = own > weights && is_same_column(own - 1, own) ? own - 1 : NULL;
        if (over && own->depth - over->depth < 1.25 * dx) {
            double density = (own->density * own->spacing + over->density * over->spacing) /
                             (own->spacing + over->spacing);
            above += density * (own->depth - over->depth);
        } else {
            above = own->density * own->spacing / 2;
        }
        array_set(loads, own->row, 0, above);
    }
}

static mpmrt_status measure(world *world, int axis, mpmrt_array *inputs, pile *weights,
                            mpmrt_array *loads) {
    static const field_name names[INPUTS] = {FIELD_POSITION, FIELD_BODY, FIELD_SHARE,
                                             FIELD_REST_DENSITY};
    for (int i = 0; i < INPUTS; i++) {
        TRY(field_read(world, names[i], &inputs[i]));
    }
    list_weights(world, axis, inputs, weights);
    TRY(pile_check(weights, world->errors));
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

mpmrt_status overburden_measure(world *world, int axis, mpmrt_array *loads) {
    mpmrt_array inputs[INPUTS] = {0};
    pile weights = PILE_OF(weight);
    *loads = (mpmrt_array){MPMRT_DOUBLE, 1, world->particles.count};
    mpmrt_status status = measure(world, axis, inputs, &weights, loads);
    for (int i = 0; i < INPUTS; i++) {
        mpmrt_array_free(&inputs[i]);
    }
    pile_free(&weights);
    return status;
}
