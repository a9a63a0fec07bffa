/* Cells on the surface are halved while there are few enough, and then each is decided by one point
 * at random within it. That has no bias, however thin the shape is. */
#include "shapes/moments.h"

#include <stdlib.h>

#include "base/dynarray.h"
#include "base/random.h"
#include "shapes/mesh.h"

enum { MOST_CELLS = 150000, MOST_HALVINGS = 42 };

typedef struct integration {
    sampler sampler;
    vector middle, size; /* of the bounds, and of a cell */
    dynarray cells;      /* their middles, from that of the bounds */
    moments sums;        /* about it too */
} integration;

static void add_cell(integration *work, vector at) {
    vector size = work->size;
    double volume = size.at[0] * size.at[1] * (size.size == 3 ? size.at[2] : 1);
    work->sums.volume += volume;
    work->sums.centroid = vector_add_scaled(work->sums.centroid, volume, at);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            double own = i == j ? size.at[i] * size.at[i] / 12 : 0;
            work->sums.spread[i][j] += volume * (at.at[i] * at.at[j] + own);
        }
    }
}

/* Mirrored with the cell, so that a symmetric shape has its centroid exactly in the middle. */
static vector somewhere_in(vector at, vector size) {
    uint64_t seed = 0;
    for (int axis = 0; axis < size.size; axis++) {
        seed = random_mix(seed, (uint64_t)(fabs(at.at[axis]) / size.at[axis]));
    }
    for (int axis = 0; axis < size.size; axis++) {
        double side = (at.at[axis] > 0) - (at.at[axis] < 0);
        at.at[axis] += side * (random_unit(seed, (uint64_t)axis) - 0.5) * size.at[axis];
    }
    return at;
}

/* Adds the cells that are inside, and keeps those in doubt. */
static mpmrt_status sift(integration *work, bool is_last) {
    size_t count = work->cells.count;
    vector *cells = work->cells.items;
    vector *points = calloc(count, sizeof *points);
    double *distances = calloc(count, sizeof *distances);
    mpmrt_status status = points && distances ? MPMRT_OK : OUT_OF_MEMORY(work->sampler.gpu->errors);
    for (size_t i = 0; i < count && !status; i++) {
        points[i] = vector_add_scaled(work->middle, 1,
                                      is_last ? somewhere_in(cells[i], work->size) : cells[i]);
    }
    status = status ? status : sample_distances(work->sampler, points, count, distances);
    double doubt = is_last ? 0 : vector_length(work->size) / 2 / work->sampler.shape->trust;
    work->cells.count = 0;
    for (size_t i = 0; i < count && !status; i++) {
        if (distances[i] < -doubt) {
            add_cell(work, cells[i]);
        } else if (distances[i] < doubt) {
            cells[work->cells.count++] = cells[i];
        }
    }
    free(points);
    free(distances);
    return status;
}

static mpmrt_status halve(integration *work) {
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        longest = work->size.at[axis] > work->size.at[longest] ? axis : longest;
    }
    work->size.at[longest] /= 2;
    for (size_t i = 0, count = work->cells.count; i < count; i++) {
        vector *cell = (vector *)work->cells.items + i;
        vector other = *cell;
        cell->at[longest] -= work->size.at[longest] / 2;
        other.at[longest] += work->size.at[longest] / 2;
        dynarray_add(&work->cells, &other);
    }
    return dynarray_check(&work->cells, work->sampler.gpu->errors);
}

static mpmrt_status integrate(integration *work) {
    dynarray_add(&work->cells, &(vector){.size = work->middle.size});
    for (int level = 1; work->cells.count > 0 || work->cells.failed; level++) {
        TRY(halve(work));
        TRY(sift(work, level == MOST_HALVINGS || work->cells.count > MOST_CELLS / 2));
    }
    return MPMRT_OK;
}

/* Exactly, from the tetrahedra that the triangles make with the middle. */
static void add_tetrahedra(integration *work) {
    const shape *leaf = work->sampler.shape;
    const soup *soup = &mesh_of(leaf)->capped;
    frame own = leaf->frame;
    own.origin = vector_subtract(own.origin, work->middle);
    for (size_t index = 0; index < soup->triangles.count; index++) {
        vector at[4] = {[3] = {.size = 3}}; /* the corners, and their sum */
        for (int i = 0; i < 3; i++) {
            at[i] = frame_to_space(&own, soup_vertex(soup, soup_triangle(soup, index)->corners[i]));
            at[3] = vector_add_scaled(at[3], 1, at[i]);
        }
        double volume = vector_dot(at[0], area_of(at[0], at[1], at[2])) / 3;
        work->sums.volume += volume;
        work->sums.centroid = vector_add_scaled(work->sums.centroid, volume / 4, at[3]);
        for (int n = 0; n < 4 * 9; n++) {
            const double *term = at[n / 9].at;
            work->sums.spread[n % 3][n / 3 % 3] += volume / 20 * term[n % 3] * term[n / 3 % 3];
        }
    }
}

mpmrt_status moments_of(sampler sampler, moments *measured) {
    bounds box = sampler.shape->bounds;
    integration work = {sampler, bounds_middle(box), bounds_size(box), DYNARRAY_OF(vector)};
    bool is_flat = vector_largest(vector_scale(work.size, -1)) == 0;
    bool is_plain = sampler.shape->kind == SHAPE_MESH && mesh_of(sampler.shape)->is_plain;
    if (is_plain) {
        add_tetrahedra(&work);
    }
    mpmrt_status status = is_flat || is_plain ? MPMRT_OK : integrate(&work);
    dynarray_free(&work.cells);
    *measured = work.sums;
    vector offset =
        vector_scale(work.sums.centroid, work.sums.volume > 0 ? 1 / work.sums.volume : 0);
    measured->centroid = vector_add_scaled(work.middle, 1, offset);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            measured->spread[i][j] -= work.sums.volume * offset.at[i] * offset.at[j];
        }
    }
    return status;
}
