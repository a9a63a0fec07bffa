#include "shapes/surface_points.h"

#include <stdlib.h>

#include "base/array.h"
#include "shapes/lattice.h"

/* In spacings. Projecting a layer of this depth on to the surface reaches every right-angled
 * corner. */
static const double LAYER = 2.4, STEP = 0.004, TOLERANCE = 0.01;

/* Lists the lattice points in a layer outside the surface, as surface_points with no normal. */
static mpmrt_status find_layer(sampler sampler, bounds within, double spacing, dynarray *layer) {
    vector size = bounds_size(within);
    SCOPED(lattice_free)
    lattice_search search = {sampler,         bounds_middle(within), spacing, 2 * STEP * spacing,
                             LAYER * spacing, SIZE_MAX / 2};
    voxel_box box = {.high = {1, 1, 1}};
    for (int axis = 0; axis < size.size && axis < 3; axis++) {
        box.high[axis] = (int64_t)ceil(size.at[axis] / 2 / spacing + LAYER);
        box.low[axis] = -box.high[axis];
    }
    SCOPED(mpmrt_array_free) mpmrt_array rows = {0};
    TRY(lattice_find(&search, box));
    TRY(lattice_points(&search, &rows));
    for (size_t i = 0; i < rows.count; i++) {
        dynarray_add(layer, &(surface_point){array_vector(&rows, i)});
    }
    return dynarray_check(layer, sampler.gpu->errors);
}

/* Sets the normals by central differences over `step`; to zero where the gradient vanishes. */
static mpmrt_status find_normals(sampler sampler, surface_point *points, size_t count,
                                 double step) {
    SCRATCH(vector, places, 2 * count, sampler.gpu->errors);
    SCRATCH(double, distances, 2 * count, sampler.gpu->errors);
    int dimension = shape_dimension(sampler.shape);
    for (int axis = 0; axis < dimension; axis++) {
        for (size_t i = 0; i < 2 * count; i++) {
            places[i] = points[i / 2].at;
            places[i].at[axis] += i % 2 ? step : -step;
        }
        TRY(sample_distances(sampler, places, 2 * count, distances));
        for (size_t i = 0; i < count; i++) {
            points[i].normal.size = dimension;
            points[i].normal.at[axis] = distances[2 * i + 1] - distances[2 * i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        points[i].normal = vector_direction(points[i].normal);
    }
    return MPMRT_OK;
}

/* Moves the layer's points down the gradient on to the surface. Where shapes are combined the
 * distance is only a bound, so that may take a few moves. */
static mpmrt_status project(sampler sampler, dynarray *layer, double spacing, dynarray *projected) {
    surface_point *points = layer->items;
    size_t count = layer->count;
    SCRATCH(vector, places, count, sampler.gpu->errors);
    SCRATCH(double, distances, count, sampler.gpu->errors);
    for (size_t i = 0; i < count; i++) {
        places[i] = points[i].at;
    }
    TRY(sample_distances(sampler, places, count, distances));
    for (int move = 0; move < 6 && count > 0; move++) {
        TRY(find_normals(sampler, points, count, STEP * spacing));
        for (size_t i = 0; i < count; i++) {
            places[i] = points[i].at =
                vector_add_scaled(points[i].at, -distances[i], points[i].normal);
        }
        TRY(sample_distances(sampler, places, count, distances));
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            if (fabs(distances[i]) < TOLERANCE * spacing) {
                dynarray_add(projected, &points[i]);
            } else {
                points[left] = points[i];
                distances[left++] = distances[i];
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
    SCRATCH(ranked, order, projected->count, errors);
    for (size_t i = 0; i < projected->count; i++) {
        vector at = vector_scale(vector_subtract(all[i].at, middle), 1 / spacing);
        order[i] = (ranked){{0, 0, 0, -vector_length(at), (double)i}};
        /* The odd offset keeps a face off the voxels' sides. */
        for (int axis = 0; axis < at.size; axis++) {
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
    return dynarray_check(points, errors);
}

mpmrt_status surface_points_find(sampler sampler, bounds within, double spacing, dynarray *points) {
    SCOPED(dynarray_free) dynarray layer = DYNARRAY_OF(surface_point);
    SCOPED(dynarray_free) dynarray projected = DYNARRAY_OF(surface_point);
    TRY(find_layer(sampler, within, spacing, &layer));
    TRY(project(sampler, &layer, spacing, &projected));
    return thin_out(&projected, bounds_middle(within), spacing, sampler.gpu->errors, points);
}

/* A probe that leaves the room sideways is brought back, since it has found only an edge that is
 * cut off. One that leaves along the normal may have found a plate that lies against a wall. */
static vector probe_behind(const surface_point *point, double depth, bounds room) {
    vector probe = vector_add_scaled(point->at, -depth, point->normal);
    for (int axis = 0; axis < probe.size; axis++) {
        if (fabs(point->normal.at[axis]) < M_SQRT1_2) {
            probe.at[axis] = fmin(fmax(probe.at[axis], room.min.at[axis]), room.max.at[axis]);
        }
    }
    return probe;
}

mpmrt_status surface_is_thin(sampler sampler, const dynarray *points, double depth, bounds room,
                             bool *is_thin) {
    enum { STEPS = 6 };
    const surface_point *surface = points->items;
    SCRATCH(vector, behind, points->count, sampler.gpu->errors);
    SCRATCH(double, distances, points->count, sampler.gpu->errors);
    *is_thin = false;
    for (int step = STEPS; step > 0 && !*is_thin; step--) {
        for (size_t i = 0; i < points->count; i++) {
            behind[i] = probe_behind(&surface[i], depth * step / STEPS, room);
        }
        TRY(sample_distances(sampler, behind, points->count, distances));
        for (size_t i = 0; i < points->count; i++) {
            vector before = vector_add_scaled(surface[i].at, 0.02 * depth, surface[i].normal);
            *is_thin |= distances[i] > 0.02 * depth && bounds_contain(room, before);
        }
    }
    return MPMRT_OK;
}
