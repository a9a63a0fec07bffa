#include "shapes/sample.h"

#include <stdlib.h>

#include "shapes/polygon.h"
#include "shapes/primitives.h"

static mpmrt_status sample_leaf(sampler sampler, const vector *points, size_t count,
                                double *distances) {
    const shape *leaf = sampler.shape;
    for (size_t i = 0; i < count; i++) {
        vector own = frame_from_space(&leaf->frame, points[i]);
        distances[i] =
            leaf->frame.scale * (leaf->kind == SHAPE_POLYGON ? polygon_distance(leaf, own)
                                                             : primitive_distance(leaf, own));
    }
    return MPMRT_OK;
}

static double combined(shape_kind kind, double a, double b) {
    return kind == SHAPE_UNION ? fmin(a, b) : fmax(a, kind == SHAPE_DIFFERENCE ? -b : b);
}

// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
mpmrt_status sample_distances(sampler sampler, const vector *points, size_t count,
                              double *distances) {
    const shape *whole = sampler.shape;
    if (count == 0 || shape_is_leaf(whole)) {
        return count ? sample_leaf(sampler, points, count, distances) : MPMRT_OK;
    }
    sampler.shape = whole->parts[0];
    sampler.as_solid &= whole->kind != SHAPE_SHELL;
    TRY(sample_distances(sampler, points, count, distances));
    if (whole->kind == SHAPE_SHELL) {
        for (size_t i = 0; i < count; i++) {
            distances[i] = fabs(distances[i]) - whole->size[0];
        }
        return MPMRT_OK;
    }
    double *others = calloc(count, sizeof *others);
    if (!others) {
        return OUT_OF_MEMORY(sampler.gpu->errors);
    }
    sampler.shape = whole->parts[1];
    mpmrt_status status = sample_distances(sampler, points, count, others);
    for (size_t i = 0; i < count; i++) {
        distances[i] = combined(whole->kind, distances[i], others[i]);
    }
    free(others);
    return status;
}

mpmrt_status sample_normals(sampler sampler, const vector *points, size_t count, double step,
                            vector *normals) {
    int dimension = shape_dimension(sampler.shape);
    vector *moved = calloc(2 * count + 1, sizeof *moved);
    double *distances = calloc(2 * count + 1, sizeof *distances);
    mpmrt_status status = moved && distances ? MPMRT_OK : OUT_OF_MEMORY(sampler.gpu->errors);
    for (int axis = 0; axis < dimension && !status; axis++) {
        for (size_t i = 0; i < 2 * count; i++) {
            moved[i] = points[i / 2];
            moved[i].at[axis] += i % 2 ? step : -step;
        }
        status = sample_distances(sampler, moved, 2 * count, distances);
        for (size_t i = 0; i < count; i++) {
            normals[i] = axis ? normals[i] : (vector){.size = dimension};
            normals[i].at[axis] = distances[2 * i + 1] - distances[2 * i];
        }
    }
    for (size_t i = 0; i < count && !status; i++) {
        double length = vector_length(normals[i]);
        normals[i] = vector_scale(normals[i], length > 0 ? 1 / length : 0);
    }
    free(moved);
    free(distances);
    return status;
}
