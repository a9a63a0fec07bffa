#include "shapes/lattice.h"

#include <stdlib.h>

#include "base/array.h"

enum { BATCH = 1 << 16 };

typedef struct candidate {
    voxel_box box;
    bool is_taken;
} candidate;

static double voxels_in(voxel_box box) {
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        count *= fmax((double)(box.high[axis] - box.low[axis]), 0);
    }
    return count;
}

static vector middle_of(const lattice_search *search, voxel_box box) {
    vector middle = search->origin;
    for (int axis = 0; axis < middle.size && axis < 3; axis++) {
        middle.at[axis] += (double)(box.low[axis] + box.high[axis]) / 2 * search->spacing;
    }
    return middle;
}

/* Takes the box, drops it or halves it, so that the cost follows the surface. */
static void judge(lattice_search *search, voxel_box box, double distance, dynarray *next) {
    vector reach = {.size = 3};
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        reach.at[axis] = (double)(box.high[axis] - box.low[axis] - 1) / 2 * search->spacing;
        longest = reach.at[axis] > reach.at[longest] ? axis : longest;
    }
    double doubt = reach.at[longest] > 0 ? vector_length(reach) / search->sampler.shape->trust : 0;
    if (distance + doubt < search->most && distance - doubt >= search->least) {
        search->count += (size_t)fmin(voxels_in(box), (double)search->limit + 1);
        dynarray_add(next, &(candidate){box, true});
    } else if (distance - doubt < search->most && distance + doubt >= search->least) {
        voxel_box upper = box;
        box.high[longest] = upper.low[longest] = (box.low[longest] + box.high[longest]) / 2;
        dynarray_add(next, &(candidate){box});
        dynarray_add(next, &(candidate){upper});
    }
}

static mpmrt_status judge_all(lattice_search *search, const candidate *batch, size_t count,
                              dynarray *next) {
    errors *errors = search->sampler.gpu->errors;
    vector *middles = calloc(count, sizeof *middles);
    double *distances = calloc(count, sizeof *distances);
    mpmrt_status status = middles && distances ? MPMRT_OK : OUT_OF_MEMORY(errors);
    size_t open = 0;
    for (size_t i = 0; i < count && !status; i++) {
        if (!batch[i].is_taken) {
            middles[open++] = middle_of(search, batch[i].box);
        }
    }
    status = status ? status : sample_distances(search->sampler, middles, open, distances);
    for (size_t i = 0, judged = 0; i < count && !status; i++) {
        if (batch[i].is_taken) {
            dynarray_add(open ? next : &search->boxes, &batch[i]); /* which begins with its box */
        } else {
            judge(search, batch[i].box, distances[judged++], next);
        }
    }
    free(middles);
    free(distances);
    return status ? status : dynarray_check(next, errors);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves a side
static mpmrt_status refine(lattice_search *search, const candidate *batch, size_t count) {
    dynarray next = DYNARRAY_OF(candidate);
    mpmrt_status status = judge_all(search, batch, count, &next);
    for (size_t done = 0; done < next.count && !status && search->count <= search->limit;
         done += BATCH) {
        size_t rest = next.count - done;
        status = refine(search, (candidate *)next.items + done, rest < BATCH ? rest : BATCH);
    }
    dynarray_free(&next);
    return status;
}

mpmrt_status lattice_find(lattice_search *search, voxel_box within) {
    search->count = 0;
    search->boxes = DYNARRAY_OF(voxel_box);
    TRY(voxels_in(within) > 0 ? refine(search, &(candidate){within}, 1) : MPMRT_OK);
    return dynarray_check(&search->boxes, search->sampler.gpu->errors);
}

static void list_points(const lattice_search *search, voxel_box box, double **next) {
    int64_t at[3];
    for (at[0] = box.low[0]; at[0] < box.high[0]; at[0]++) {
        for (at[1] = box.low[1]; at[1] < box.high[1]; at[1]++) {
            for (at[2] = box.low[2]; at[2] < box.high[2]; at[2]++) {
                for (int axis = 0; axis < search->origin.size && axis < 3; axis++) {
                    *(*next)++ =
                        search->origin.at[axis] + ((double)at[axis] + 0.5) * search->spacing;
                }
            }
        }
    }
}

mpmrt_status lattice_points(const lattice_search *search, mpmrt_array *points) {
    *points = (mpmrt_array){MPMRT_DOUBLE, search->origin.size, search->count, NULL};
    TRY(array_allocate(points, search->sampler.gpu->errors));
    double *next = points->data;
    for (size_t i = 0; i < search->boxes.count; i++) {
        list_points(search, ((const voxel_box *)search->boxes.items)[i], &next);
    }
    return MPMRT_OK;
}
