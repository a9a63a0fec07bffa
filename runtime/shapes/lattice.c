#include "shapes/lattice.h"

#include "base/array.h"

enum { BATCH = 1 << 16 };

typedef struct candidate {
    voxel_box box;
    bool is_accepted;
} candidate;

double voxels_in(voxel_box box) {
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

/* Accepts, drops or halves a box by the distance at its middle, so that the cost follows the
 * surface's area. */
static void classify(lattice_search *search, voxel_box box, double distance, dynarray *next) {
    vector reach = {.size = 3};
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        reach.at[axis] = (double)(box.high[axis] - box.low[axis] - 1) / 2 * search->spacing;
        longest = reach.at[axis] > reach.at[longest] ? axis : longest;
    }
    double uncertainty =
        reach.at[longest] > 0 ? vector_length(reach) / search->sampler.shape->trust : 0;
    if (distance + uncertainty < search->most && distance - uncertainty >= search->least) {
        search->count += (size_t)fmin(voxels_in(box), (double)search->limit + 1);
        dynarray_add(next, &(candidate){box, true});
    } else if (distance - uncertainty < search->most && distance + uncertainty >= search->least) {
        voxel_box upper = box;
        box.high[longest] = upper.low[longest] = (box.low[longest] + box.high[longest]) / 2;
        dynarray_add(next, &(candidate){box});
        dynarray_add(next, &(candidate){upper});
    }
}

static mpmrt_status classify_all(lattice_search *search, const candidate *batch, size_t count,
                                 dynarray *next) {
    errors *errors = search->sampler.gpu->errors;
    SCRATCH(vector, middles, count, errors);
    SCRATCH(double, distances, count, errors);
    size_t undecided = 0;
    for (size_t i = 0; i < count; i++) {
        if (!batch[i].is_accepted) {
            middles[undecided++] = middle_of(search, batch[i].box);
        }
    }
    TRY(sample_distances(search->sampler, middles, undecided, distances));
    for (size_t i = 0, classified = 0; i < count; i++) {
        if (batch[i].is_accepted) { /* a candidate begins with its box */
            dynarray_add(undecided ? next : &search->boxes, &batch[i]);
        } else {
            classify(search, batch[i].box, distances[classified++], next);
        }
    }
    return dynarray_check(next, errors);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves a side
static mpmrt_status refine(lattice_search *search, const candidate *batch, size_t count) {
    SCOPED(dynarray_free) dynarray next = DYNARRAY_OF(candidate);
    TRY(classify_all(search, batch, count, &next));
    for (size_t done = 0; done < next.count && search->count <= search->limit; done += BATCH) {
        size_t rest = next.count - done;
        TRY(refine(search, (candidate *)next.items + done, rest < BATCH ? rest : BATCH));
    }
    return MPMRT_OK;
}

mpmrt_status lattice_find(lattice_search *search, voxel_box within) {
    search->count = 0;
    search->boxes = DYNARRAY_OF(voxel_box);
    TRY(voxels_in(within) > 0 ? refine(search, &(candidate){within}, 1) : MPMRT_OK);
    return dynarray_check(&search->boxes, search->sampler.gpu->errors);
}

void lattice_free(lattice_search *search) {
    dynarray_free(&search->boxes);
}

bool lattice_next(lattice_walk *walk) {
    for (int axis = 2; walk->box && axis >= 0; axis--) {
        if (++walk->index.at[axis] < walk->box->high[axis]) {
            return true;
        }
        walk->index.at[axis] = walk->box->low[axis];
    }
    if (walk->boxes_begun == walk->search->boxes.count) {
        return false;
    }
    walk->box = (const voxel_box *)walk->search->boxes.items + walk->boxes_begun++;
    walk->index = (voxel_index){{walk->box->low[0], walk->box->low[1], walk->box->low[2]}};
    return true;
}

mpmrt_status lattice_points(const lattice_search *search, mpmrt_array *points) {
    *points = (mpmrt_array){MPMRT_DOUBLE, search->origin.size, search->count, NULL};
    TRY(array_allocate(points, search->sampler.gpu->errors));
    double *next = points->data;
    for (lattice_walk walk = {search}; lattice_next(&walk);) {
        for (int axis = 0; axis < search->origin.size && axis < 3; axis++) {
            *next++ =
                search->origin.at[axis] + ((double)walk.index.at[axis] + 0.5) * search->spacing;
        }
    }
    return MPMRT_OK;
}
