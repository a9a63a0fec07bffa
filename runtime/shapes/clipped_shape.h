/* The part of a shape that is within a box and outside some other shapes, its holes. */
#pragma once

#include "shapes/clip.h"
#include "shapes/sample.h"

typedef struct clipped_shape {
    gpu *gpu;
    const shape *shape;
    bounds box;
    const shape *const *holes;
    size_t hole_count;
    double spacing; /* of the lattice on which it is measured */
} clipped_shape;

/* Signed distances, which ignore the box. A hole counts within two spacings of its bounds. */
mpmrt_status clipped_distances(const clipped_shape *clipped, const vector *points, size_t count,
                               double *distances);

/* Raises each of `distances` to the point's depth in the holes. */
mpmrt_status clipped_subtract_holes(const clipped_shape *clipped, const vector *points,
                                    size_t count, double *distances);

/* Measures how much of each of many boxes is inside. They lie within the shape's box, and are at
 * most one spacing wide. Each fragment's moment is about its box's middle. */
mpmrt_status cut_cells_measure(const clipped_shape *clipped, const bounds *boxes, size_t count,
                               fragment *fragments);

/* The least `trust` of the shape and its holes. */
double clipped_trust(const clipped_shape *clipped);

/* How far rounding may have moved the surface. */
double clipped_rounding(const clipped_shape *clipped);

/* Whether the clipped shape fills its whole box. */
static inline bool clipped_is_box(const clipped_shape *clipped) {
    return clipped->hole_count == 0 && clipped->shape->kind == SHAPE_BOX &&
           clipped->shape->settings.box.min.size;
}

/* A batch of distance queries. A point that is asked for again, such as a corner of several cells,
 * is evaluated once, since a mesh's distances are costly. */
enum { MOST_QUERIES = 1 << 15 };

typedef struct distance_batch {
    const clipped_shape *clipped;
    size_t asked, answered, distinct;
    uint32_t indices[MOST_QUERIES];   /* of each query's point */
    uint32_t slots[2 * MOST_QUERIES]; /* a hash table of indices, counted from 1 */
    vector points[MOST_QUERIES];
    double distances[MOST_QUERIES];
} distance_batch;

/* Call these in order. The answers come in the order of the queries. */
void batch_begin(distance_batch *batch, const clipped_shape *clipped);
void batch_ask(distance_batch *batch, vector point);
mpmrt_status batch_measure(distance_batch *batch);
double batch_answer(distance_batch *batch);
