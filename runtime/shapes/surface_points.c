#include "shapes/surface_points.h"

#include <stdlib.h>

#include "base/array.h"
#include "shapes/lattice.h"

/* In spacings. Projecting a layer of this depth on to the surface reaches every right-angled
 * corner. */
static const double LAYER = 2.4, STEP = 0.004, TOLERANCE = 0.01;

/* Lists the lattice points in a layer outside the surface, each as a surface_point with no normal.
 */
static mpmrt_status find_layer(sampler sampler, bounds within, double spacing, dynarray *layer) {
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
    for (size_t i = 0; i < rows.count && !status; i++) {
        dynarray_add(layer, &(surface_point){array_vector(&rows, i)});
    }
    dynarray_free(&search.boxes);
    mpmrt_array_free(&rows);
    return status ? status : dynarray_check(layer, sampler.gpu->errors);
}

/* Sets the normals by central differences over `step`; to zero where the gradient vanishes. */
static mpmrt_status find_normals(sampler sampler, surface_point *points, size_t count, double step,
                                 point_batch scratch) {
    int dimension = shape_dimension(sampler.shape);
    for (int axis = 0; axis < dimension; axis++) {
        for (size_t i = 0; i < 2 * count; i++) {
            scratch.points[i] = points[i / 2].at;
            scratch.points[i].at[axis] += i % 2 ? step : -step;
        }
        TRY(sample_distances(sampler, scratch.points, 2 * count, scratch.distances));
        for (size_t i = 0; i < count; i++) {
            points[i].normal.size = dimension;
            points[i].normal.at[axis] = scratch.distances[2 * i + 1] - scratch.distances[2 * i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        points[i].normal = vector_direction(points[i].normal);
    }
    return MPMRT_OK;
}

/* Moves the layer's points down the gradient on to the surface. Where shapes are combined the
 * distance is only a bound, so that may take a few moves. `batch` holds three entries for each
 * point. */
static mpmrt_status project(sampler sampler, dynarray *layer, double spacing, point_batch batch,
                            dynarray *projected) {
    surface_point *points = layer->items;
    size_t count = layer->count;
    point_batch scratch = {batch.points + count, batch.distances + count};
    for (size_t i = 0; i < count; i++) {
        batch.points[i] = points[i].at;
    }
    TRY(sample_distances(sampler, batch.points, count, batch.distances));
    for (int move = 0; move < 6 && count > 0; move++) {
        TRY(find_normals(sampler, points, count, STEP * spacing, scratch));
        for (size_t i = 0; i < count; i++) {
            batch.points[i] = points[i].at =
                vector_add_scaled(points[i].at, -batch.distances[i], points[i].normal);
        }
        TRY(sample_distances(sampler, batch.points, count, batch.distances));
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            if (fabs(batch.distances[i]) < TOLERANCE * spacing) {
                dynarray_add(projected, &points[i]);
            } else {
                points[left] = points[i];
                batch.distances[left++] = batch.distances[i];
            }
        }
        count = left;
    }
    return dynarray_check(projected, sampler.gpu->errors);
}

typedef struct ranked {
    double keys[5]; /* the voxel, minus the distance from the middle, and the index */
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

/* Keeps the outermost point in each voxel, which is the shape's corner if there is one. */
static mpmrt_status thin_out(const dynarray *projected, vector middle, double spacing,
                             errors *errors, dynarray *points) {
    const surface_point *all = projected->items;
    ranked *order = calloc(projected->count + 1, sizeof *order);
    if (!order) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < projected->count; i++) {
        vector at = vector_scale(vector_subtract(all[i].at, middle), 1 / spacing);
        order[i] = (ranked){{0, 0, 0, -vector_length(at), (double)i}};
        for (int axis = 0; axis < at.size;
             axis++) { /* the odd offset keeps a face off the voxels' sides */
            order[i].keys[axis] = copysign(floor(fabs(at.at[axis]) + 0.0317) + 1, at.at[axis]);
        }
    }
    qsort(order, projected->count, sizeof *order, compare_ranked);
    for (size_t i = 0; i < projected->count; i++) {
        const double *own = order[i].keys;
        const double *last = order[i ? i - 1 : 0].keys;
        if (i == 0 || own[0] != last[0] || own[1] != last[1] || own[2] != last[2]) {
            dynarray_add(points, &all[(size_t)own[4]]);
        }
    }
    free(order);
    return dynarray_check(points, errors);
}

mpmrt_status surface_points_find(sampler sampler, bounds within, double spacing, dynarray *points) {
    errors *errors = sampler.gpu->errors;
    point_batch batch = {0};
    dynarray layer = DYNARRAY_OF(surface_point);
    dynarray projected = DYNARRAY_OF(surface_point);
    mpmrt_status status = find_layer(sampler, within, spacing, &layer);
    status = status ? status : point_batch_allocate(3 * layer.count, errors, &batch);
    status = status ? status : project(sampler, &layer, spacing, batch, &projected);
    status = status ? status : thin_out(&projected, bounds_middle(within), spacing, errors, points);
    free(batch.points);
    dynarray_free(&layer);
    dynarray_free(&projected);
    return status;
}

mpmrt_status surface_is_thin(sampler sampler, const dynarray *points, double depth, bool *is_thin) {
    enum { STEPS = 6 };
    const surface_point *surface = points->items;
    point_batch behind;
    mpmrt_status status = point_batch_allocate(points->count, sampler.gpu->errors, &behind);
    *is_thin = false;
    for (int step = STEPS; step > 0 && !status && !*is_thin; step--) {
        for (size_t i = 0; i < points->count; i++) {
            behind.points[i] =
                vector_add_scaled(surface[i].at, -depth * step / STEPS, surface[i].normal);
        }
        status = sample_distances(sampler, behind.points, points->count, behind.distances);
        for (size_t i = 0; i < points->count; i++) {
            *is_thin |= behind.distances[i] > 0.02 * depth;
        }
    }
    free(behind.points);
    return status;
}
