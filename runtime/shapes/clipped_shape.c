#include "shapes/clipped_shape.h"

#include <string.h>

#include "base/random.h"

static mpmrt_status subtract(gpu *gpu, const shape *hole, bounds reach, const vector *points,
                             size_t count, double *distances) {
    SCRATCH(vector, near, count, gpu->errors);
    SCRATCH(double, to_hole, count, gpu->errors);
    SCRATCH(size_t, rows, count, gpu->errors);
    size_t found = 0;
    for (size_t row = 0; row < count; row++) {
        near[found] = points[row];
        rows[found] = row;
        found += bounds_contain(reach, points[row]);
    }
    TRY(sample_distances((sampler){gpu, hole, .as_solid = true}, near, found, to_hole));
    for (size_t i = 0; i < found; i++) {
        distances[rows[i]] = fmax(distances[rows[i]], -to_hole[i]);
    }
    return MPMRT_OK;
}

mpmrt_status clipped_subtract_holes(const clipped_shape *clipped, const vector *points,
                                    size_t count, double *distances) {
    if (clipped->hole_count == 0 || count == 0) {
        return MPMRT_OK;
    }
    bounds around = {points[0], points[0]};
    for (size_t i = 0; i < count; i++) {
        bounds_include(&around, points[i]);
    }
    for (size_t i = 0; i < clipped->hole_count; i++) {
        bounds reach = bounds_grown(clipped->holes[i]->bounds, 2 * clipped->spacing);
        if (!bounds_are_empty(bounds_overlap(reach, around))) {
            TRY(subtract(clipped->gpu, clipped->holes[i], reach, points, count, distances));
        }
    }
    return MPMRT_OK;
}

mpmrt_status clipped_distances(const clipped_shape *clipped, const vector *points, size_t count,
                               double *distances) {
    sampler sampler = {clipped->gpu, clipped->shape, .as_solid = true};
    TRY(sample_distances(sampler, points, count, distances));
    return clipped_subtract_holes(clipped, points, count, distances);
}

double clipped_trust(const clipped_shape *clipped) {
    double trust = clipped->shape->trust;
    for (size_t i = 0; i < clipped->hole_count; i++) {
        trust = fmin(trust, clipped->holes[i]->trust);
    }
    return trust;
}

/* The magnitude of the coordinates with which the GPU evaluates a shape, in floats. */
// NOLINTNEXTLINE(misc-no-recursion): a shape's depth is bounded
static double float_scale(const shape *shape) {
    if (!shape || !shape_is_leaf(shape)) {
        return shape ? fmax(float_scale(shape->parts[0]), float_scale(shape->parts[1])) : 0;
    }
    if (shape->kind == SHAPE_SDF) {
        return vector_length(vector_subtract(bounds_middle(shape->bounds), shape->frame.origin)) +
               vector_largest(bounds_size(shape->bounds)) / 2;
    }
    return shape->kind == SHAPE_MESH || shape->kind == SHAPE_POINTS ? shape->frame.scale : 0;
}

double clipped_rounding(const clipped_shape *clipped) {
    double scale = float_scale(clipped->shape);
    for (size_t i = 0; i < clipped->hole_count; i++) {
        scale = fmax(scale, float_scale(clipped->holes[i]));
    }
    /* Twice the nudge that sample.c gives a mesh's points. */
    return fmin(1e-4 * clipped->spacing + 2.6e-6 * scale, 0.01 * clipped->spacing);
}

/* ---- Batches --------------------------------------------------------------------------------- */

/* Points that are closer than this many spacings may count as one. */
static const double COINCIDENT = 0x1p-20;

void batch_begin(distance_batch *batch, const clipped_shape *clipped) {
    batch->clipped = clipped;
    batch->asked = batch->answered = batch->distinct = 0;
    memset(batch->slots, 0, sizeof batch->slots);
}

void batch_ask(distance_batch *batch, vector point) {
    double grain = COINCIDENT * batch->clipped->spacing;
    uint64_t hash = 0;
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        double grains = (point.at[axis] - batch->clipped->box.min.at[axis]) / grain;
        /* Thirds, since halves are common. */
        hash = random_mix(hash, (uint64_t)(int64_t)(grains + 1.0 / 3));
    }
    for (;; hash++) {
        uint32_t *slot = &batch->slots[hash % COUNT_OF(batch->slots)];
        if (!*slot) {
            batch->points[batch->distinct++] = point;
            *slot = (uint32_t)batch->distinct;
        }
        vector gap = vector_subtract(point, batch->points[*slot - 1]);
        if (vector_dot(gap, gap) <= grain * grain) {
            batch->indices[batch->asked++] = *slot - 1;
            return;
        }
    }
}

mpmrt_status batch_measure(distance_batch *batch) {
    return clipped_distances(batch->clipped, batch->points, batch->distinct, batch->distances);
}

double batch_answer(distance_batch *batch) {
    return batch->distances[batch->indices[batch->answered++]];
}
