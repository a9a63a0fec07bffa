#include "scene/fill/cut_voxels.h"

/* A surface has at most about this many voxels near it for each particle that it yields. */
enum { NEAR_PER_PARTICLE = 4 };

typedef struct finder {
    const clipped_shape *clipped;
    voxel_set *voxels;
    size_t most;
    bounds box; /* the clipped shape's box, in voxels */
} finder;

/* Converts a box to voxels, and snaps it to the lattice where it is within rounding of that. */
static bounds in_voxels(const clipped_shape *clipped, const voxel_set *voxels, bounds box) {
    double rounding = clipped_rounding(clipped) / voxels->spacing;
    vector *ends[] = {&box.min, &box.max};
    for (int end = 0; end < 2; end++) {
        for (int axis = 0; axis < box.min.size; axis++) {
            double x = (ends[end]->at[axis] - voxels->origin.at[axis]) / voxels->spacing;
            ends[end]->at[axis] = fabs(x - round(x)) < rounding ? round(x) : x;
        }
    }
    return box;
}

static voxel_box voxels_meeting(bounds box) {
    voxel_box met = {.high = {1, 1, 1}};
    for (int axis = 0; axis < box.min.size && axis < 3; axis++) {
        met.low[axis] = (int64_t)floor(box.min.at[axis]);
        met.high[axis] = (int64_t)ceil(box.max.at[axis]);
    }
    return met;
}

/* ---- The voxels that may be cut -------------------------------------------------------------- */

/* Adds the voxels whose middles are from `least` up to `most` from the shape's surface. */
static mpmrt_status add_found(const finder *finder, const shape *shape, double least, double most,
                              voxel_box within) {
    voxel_set *voxels = finder->voxels;
    sampler sampler = {finder->clipped->gpu, shape, .as_solid = true};
    SCOPED(lattice_free)
    lattice_search search = {sampler, voxels->origin, voxels->spacing, least, most, finder->most};
    TRY(lattice_find(&search, within));
    if (search.count > search.limit) {
        return FAIL(sampler.gpu->errors, MPMRT_ERROR_MEMORY,
                    "at a spacing of %g m the shape's surface takes more particles than fit in "
                    "GPU memory; use a larger dx",
                    search.spacing);
    }
    for (lattice_walk walk = {&search}; lattice_next(&walk);) {
        voxel_set_add(voxels, walk.index);
    }
    return MPMRT_OK;
}

/* Finds a voxel's bit in a bitmap of a box. Returns false for a voxel beyond the box. */
static bool find_bit(const voxel_box *box, voxel_index index, size_t *bit) {
    *bit = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (index.at[axis] < box->low[axis] || index.at[axis] >= box->high[axis]) {
            return false;
        }
        *bit = *bit * (size_t)(box->high[axis] - box->low[axis]) +
               (size_t)(index.at[axis] - box->low[axis]);
    }
    return true;
}

/* For a shape of whose distance only the sign is trusted: adds the voxels that have a neighbour on
 * the other side of the surface. */
static mpmrt_status add_borders(const finder *finder, const shape *shape, voxel_box within) {
    voxel_set *voxels = finder->voxels;
    sampler sampler = {finder->clipped->gpu, shape, .as_solid = true};
    SCOPED(lattice_free)
    lattice_search search = {sampler, voxels->origin, voxels->spacing, -INFINITY, 0, SIZE_MAX / 2};
    SCRATCH(uint8_t, inside, (size_t)(voxels_in(within) / 8) + 1, sampler.gpu->errors);
    TRY(lattice_find(&search, within));
    size_t bit = 0;
    for (lattice_walk walk = {&search}; lattice_next(&walk);) {
        find_bit(&within, walk.index, &bit);
        inside[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
    int dimension = finder->box.min.size;
    for (lattice_walk walk = {&search}; lattice_next(&walk);) {
        for (int n = 0; n < voxel_neighbours(dimension); n++) {
            voxel_index other = voxel_neighbour(walk.index, dimension, n);
            if (!find_bit(&within, other, &bit) || !(inside[bit / 8] >> bit % 8 & 1)) {
                voxel_set_add(voxels, walk.index);
                voxel_set_add(voxels, other);
            }
        }
    }
    return MPMRT_OK;
}

static double half_diagonal(const finder *finder) {
    return finder->voxels->spacing * sqrt(finder->box.min.size) / 2;
}

static mpmrt_status add_surface(const finder *finder, const shape *shape) {
    bounds box =
        bounds_overlap(finder->box, in_voxels(finder->clipped, finder->voxels, shape->bounds));
    if (bounds_are_empty(box)) {
        return MPMRT_OK;
    }
    if (shape->trust == 0) {
        return add_borders(finder, shape, voxels_meeting(box));
    }
    double reach = half_diagonal(finder) / shape->trust;
    return add_found(finder, shape, -reach, reach, voxels_meeting(box));
}

/* Adds the layers of voxels that the box's faces cut, as the domain's faces may do deep inside the
 * shape. */
static mpmrt_status add_faces(const finder *finder) {
    const shape *shape = finder->clipped->shape;
    for (int face = 0; face < 2 * finder->box.min.size; face++) {
        int axis = face / 2;
        double level = (face % 2 ? finder->box.max : finder->box.min).at[axis];
        voxel_box layer = voxels_meeting(finder->box);
        layer.low[axis] = (int64_t)floor(level);
        layer.high[axis] = (int64_t)ceil(level);
        double reach = shape->trust > 0 ? half_diagonal(finder) / shape->trust : 0;
        TRY(add_found(finder, shape, -INFINITY, reach, layer));
    }
    return MPMRT_OK;
}

/* ---- Measuring ------------------------------------------------------------------------------- */

/* The part of a voxel that is in the clipped shape's box, in metres. Returns false if there is
 * none. */
static bool box_of(const finder *finder, voxel_index index, bounds *box) {
    const voxel_set *voxels = finder->voxels;
    *box = (bounds){voxels->origin, voxels->origin};
    for (int axis = 0; axis < voxels->origin.size && axis < 3; axis++) {
        double low = fmax((double)index.at[axis], finder->box.min.at[axis]);
        double high = fmin((double)index.at[axis] + 1, finder->box.max.at[axis]);
        if (low >= high) {
            return false;
        }
        box->min.at[axis] += low * voxels->spacing;
        box->max.at[axis] += high * voxels->spacing;
    }
    return true;
}

/* Stores the measured fragments. Returns whether any voxel is neither full nor empty. */
static bool store_fragments(const finder *finder, const fragment *fragments) {
    const voxel_set *voxels = finder->voxels;
    double whole = pow(voxels->spacing, voxels->origin.size);
    double rounding = clipped_rounding(finder->clipped) / voxels->spacing;
    bool is_any_cut = false;
    for (size_t i = 0; i < voxels->all.count; i++) {
        voxel *voxel = voxel_at(voxels, i);
        bounds box;
        fragment part = box_of(finder, voxel->index, &box) ? *fragments++ : (fragment){0};
        double fraction = part.volume / whole;
        if (fraction < rounding) {
            voxel->own.volume = 0;
        } else if (fraction < 1 - rounding * voxels->origin.size) {
            vector offset = vector_subtract(bounds_middle(box), voxel_middle(voxels, voxel->index));
            vector moment = vector_add_scaled(part.moment, part.volume, offset);
            voxel->own = (fragment){fraction, vector_scale(moment, 1 / (whole * voxels->spacing))};
            is_any_cut = true;
        }
    }
    return is_any_cut;
}

static mpmrt_status measure(const finder *finder) {
    voxel_set *voxels = finder->voxels;
    SCRATCH(bounds, boxes, voxels->all.count, finder->clipped->gpu->errors);
    SCRATCH(fragment, fragments, voxels->all.count, finder->clipped->gpu->errors);
    size_t count = 0;
    for (size_t i = 0; i < voxels->all.count; i++) {
        count += box_of(finder, voxel_at(voxels, i)->index, &boxes[count]);
    }
    TRY(cut_cells_measure(finder->clipped, boxes, count, fragments));
    if (!store_fragments(finder, fragments)) {
        voxel_set_free(voxels);
    }
    return MPMRT_OK;
}

mpmrt_status cut_voxels_find(const clipped_shape *clipped, size_t limit, voxel_set *voxels) {
    finder finder = {clipped, voxels, NEAR_PER_PARTICLE * (limit + 64),
                     in_voxels(clipped, voxels, clipped->box)};
    TRY(add_faces(&finder));
    TRY(clipped_is_box(clipped) ? MPMRT_OK : add_surface(&finder, clipped->shape));
    for (size_t i = 0; i < clipped->hole_count; i++) {
        TRY(add_surface(&finder, clipped->holes[i]));
    }
    TRY(dynarray_check(&voxels->all, clipped->gpu->errors));
    return voxels->all.count > 0 ? measure(&finder) : MPMRT_OK;
}
