/* Cells on the surface are halved while there are few enough, and then one random point decides
 * each. That has no bias, however thin the shape is. */
#include "shapes/moments.h"

#include "base/dynarray.h"
#include "base/random.h"
#include "shapes/mesh.h"

enum { MOST_CELLS = 150000, MOST_HALVINGS = 42 };

typedef struct integration {
    sampler sampler;
    vector middle, size; /* the middle of the bounds, and the size of a cell */
    dynarray cells;      /* the undecided cells' centres, relative to `middle` */
    moments sums;        /* about `middle` */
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

/* A random point in a cell. It is mirrored with the cell, so that a symmetric shape has its
 * centroid exactly in the middle. */
static vector random_point_in(vector at, vector size) {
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

/* Sums the cells that are inside, and keeps those that the surface may cross. */
static mpmrt_status classify(integration *work, bool is_last) {
    size_t count = work->cells.count;
    vector *cells = work->cells.items;
    SCRATCH(vector, points, count, work->sampler.gpu->errors);
    SCRATCH(double, distances, count, work->sampler.gpu->errors);
    for (size_t i = 0; i < count; i++) {
        points[i] = vector_add_scaled(work->middle, 1,
                                      is_last ? random_point_in(cells[i], work->size) : cells[i]);
    }
    TRY(sample_distances(work->sampler, points, count, distances));
    double uncertainty = is_last ? 0 : vector_length(work->size) / 2 / work->sampler.shape->trust;
    work->cells.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (distances[i] < -uncertainty) {
            add_cell(work, cells[i]);
        } else if (distances[i] < uncertainty) {
            cells[work->cells.count++] = cells[i];
        }
    }
    return MPMRT_OK;
}

static mpmrt_status halve(integration *work) {
    int longest = vector_largest_axis(work->size);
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
        TRY(classify(work, level == MOST_HALVINGS || work->cells.count > MOST_CELLS / 2));
    }
    return MPMRT_OK;
}

/* Integrates exactly, over the tetrahedra between the triangles and the middle. */
static void add_tetrahedra(integration *work) {
    const shape *leaf = work->sampler.shape;
    const trimesh *trimesh = &mesh_of(leaf)->capped;
    frame own = leaf->frame;
    own.origin = vector_subtract(own.origin, work->middle);
    for (size_t index = 0; index < trimesh->triangles.count; index++) {
        vector at[4] = {[3] = {.size = 3}}; /* the corners, and their sum */
        for (int i = 0; i < 3; i++) {
            at[i] = frame_to_space(
                &own, trimesh_vertex(trimesh, trimesh_triangle(trimesh, index)->corners[i]));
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
