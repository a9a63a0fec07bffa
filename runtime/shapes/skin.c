#include "shapes/skin.h"

#include <stdlib.h>

#include "base/array.h"
#include "shapes/lattice.h"

/* In spacings. The nearest points of a layer this deep include every square corner. */
static const double LAYER = 2.4, STEP = 0.004, TOLERANCE = 0.01;

typedef struct probes {
    size_t count;
    vector *at, *normals;
    double *distances;
} probes;

static mpmrt_status probes_allocate(probes *made, size_t count, errors *errors) {
    *made = (probes){count, calloc(count + 1, sizeof(vector)), calloc(count + 1, sizeof(vector)),
                     calloc(count + 1, sizeof(double))};
    return made->at && made->normals && made->distances ? MPMRT_OK : OUT_OF_MEMORY(errors);
}

static void probes_free(probes *probes) {
    free(probes->at);
    free(probes->normals);
    free(probes->distances);
}

static mpmrt_status find_layer(sampler sampler, bounds within, double spacing, probes *layer) {
    vector size = bounds_size(within);
    lattice_search search = {sampler,         bounds_middle(within), spacing, 2 * STEP * spacing,
                             LAYER * spacing, SIZE_MAX / 2};
    voxel_box box = {.high = {1, 1, 1}};
    for (int axis = 0; axis < size.size && axis < 3; axis++) {
        box.high[axis] = (int64_t)ceil(size.at[axis] / 2 / spacing + LAYER);
        box.low[axis] = -box.high[axis];
    }
    mpmrt_array rows = {0};
    mpmrt_status status = lattice_find(&search, box);
    status = status ? status : lattice_points(&search, &rows);
    status = status ? status : probes_allocate(layer, rows.count, sampler.gpu->errors);
    for (size_t i = 0; i < rows.count && !status; i++) {
        layer->at[i] = array_vector(&rows, i);
    }
    dynarray_free(&search.boxes);
    mpmrt_array_free(&rows);
    return status;
}

/* Moves the probes down the gradient until they land. A distance is only a bound where shapes are
 * combined, so that may take a few moves. */
static mpmrt_status land(sampler sampler, probes *probes, double spacing, dynarray *landed) {
    TRY(sample_distances(sampler, probes->at, probes->count, probes->distances));
    for (int move = 0; move < 6 && probes->count > 0; move++) {
        TRY(sample_normals(sampler, probes->at, probes->count, STEP * spacing, probes->normals));
        for (size_t i = 0; i < probes->count; i++) {
            probes->at[i] =
                vector_add_scaled(probes->at[i], -probes->distances[i], probes->normals[i]);
        }
        TRY(sample_distances(sampler, probes->at, probes->count, probes->distances));
        size_t left = 0;
        for (size_t i = 0; i < probes->count; i++) {
            if (fabs(probes->distances[i]) < TOLERANCE * spacing) {
                dynarray_add(landed, &(skin_point){probes->at[i], probes->normals[i]});
            } else {
                probes->at[left] = probes->at[i];
                probes->distances[left++] = probes->distances[i];
            }
        }
        probes->count = left;
    }
    return dynarray_check(landed, sampler.gpu->errors);
}

typedef struct ranked {
    double keys[5]; /* its cube, nearness to the middle, and its index */
} ranked;

static int compare_ranked(const void *a, const void *b) {
    const double *first = ((const ranked *)a)->keys;
    const double *second = ((const ranked *)b)->keys;
    int i = 0;
    while (i < 4 && first[i] == second[i]) {
        i++;
    }
    return (first[i] > second[i]) - (first[i] < second[i]);
}

/* Keeps the outermost of each cube, which is the corner if there is one. */
static mpmrt_status thin_out(const dynarray *landed, vector middle, double spacing, errors *errors,
                             dynarray *points) {
    const skin_point *all = landed->items;
    ranked *order = calloc(landed->count + 1, sizeof *order);
    if (!order) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < landed->count; i++) {
        vector at = vector_scale(vector_subtract(all[i].at, middle), 1 / spacing);
        order[i] = (ranked){{0, 0, 0, -vector_length(at), (double)i}};
        for (int axis = 0; axis < at.size; axis++) { /* a face on a cube's side counts once */
            order[i].keys[axis] = copysign(floor(fabs(at.at[axis]) + 0.0317) + 1, at.at[axis]);
        }
    }
    qsort(order, landed->count, sizeof *order, compare_ranked);
    for (size_t i = 0; i < landed->count; i++) {
        const double *own = order[i].keys;
        const double *last = order[i ? i - 1 : 0].keys;
        if (i == 0 || own[0] != last[0] || own[1] != last[1] || own[2] != last[2]) {
            dynarray_add(points, &all[(size_t)own[4]]);
        }
    }
    free(order);
    return dynarray_check(points, errors);
}

mpmrt_status skin_of(sampler sampler, bounds within, double spacing, dynarray *points) {
    probes layer = {0};
    dynarray landed = DYNARRAY_OF(skin_point);
    mpmrt_status status = find_layer(sampler, within, spacing, &layer);
    status = status ? status : land(sampler, &layer, spacing, &landed);
    status = status
                 ? status
                 : thin_out(&landed, bounds_middle(within), spacing, sampler.gpu->errors, points);
    probes_free(&layer);
    dynarray_free(&landed);
    return status;
}

mpmrt_status skin_is_thin(sampler sampler, const dynarray *points, double depth, bool *is_thin) {
    enum { STEPS = 6 };
    const skin_point *skin = points->items;
    probes behind;
    mpmrt_status status = probes_allocate(&behind, points->count, sampler.gpu->errors);
    *is_thin = false;
    for (int step = STEPS; step > 0 && !status && !*is_thin; step--) {
        for (size_t i = 0; i < behind.count; i++) {
            behind.at[i] = vector_add_scaled(skin[i].at, -depth * step / STEPS, skin[i].normal);
        }
        status = sample_distances(sampler, behind.at, behind.count, behind.distances);
        for (size_t i = 0; i < behind.count; i++) {
            *is_thin |= behind.distances[i] > 0.02 * depth;
        }
    }
    probes_free(&behind);
    return status;
}
