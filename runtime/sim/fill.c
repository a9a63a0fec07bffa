#include "sim/fill.h"

#include "base/array.h"
#include "base/random.h"
#include "shapes/lattice.h"
#include "sim/occupancy.h"

/* Points are tested this share of a voxel above where they are. So one on the face between two
 * boxes belongs to exactly one of them, however the face was rounded. */
static const double NUDGE = 1e-6;

static mpmrt_status voxels_to_search(const world *world, const lattice_search *search,
                                     voxel_box *box) {
    const bounds *domain = &world->settings.domain;
    const bounds *own = &search->sampler.shape->bounds;
    *box = (voxel_box){.high = {1, 1, 1}};
    for (int axis = 0; axis < world->settings.dimension; axis++) {
        double low = fmax(own->min.at[axis], domain->min.at[axis]) - domain->min.at[axis];
        double high = fmin(own->max.at[axis], domain->max.at[axis]) - domain->min.at[axis];
        if (own->max.at[axis] < domain->min.at[axis] || own->min.at[axis] > domain->max.at[axis]) {
            return REFUSE(
                world->errors,
                "the shape is wholly outside the domain: along %c it spans %.9g to %.9g m, "
                "and the domain %.9g to %.9g m; move it with :translate or :fit",
                "xyz"[axis], own -> min.at[axis], own->max.at[axis], domain->min.at[axis],
                domain->max.at[axis]);
        }
        box->low[axis] = (int64_t)ceil(low / search->spacing - 0.5 - NUDGE);
        box->high[axis] = (int64_t)ceil(high / search->spacing - 0.5 - NUDGE);
    }
    return MPMRT_OK;
}

static void jitter(const world *world, filling filling, double spacing, mpmrt_array *positions) {
    for (size_t row = 0; filling.jitter > 0 && row < positions->count; row++) {
        for (int axis = 0; axis < positions->width; axis++) {
            double x = array_get(positions, row, axis);
            double reach =
                fmin(filling.jitter * spacing / 2, world->settings.domain.max.at[axis] - x);
            double unit = random_unit(filling.seed, 3 * row + (size_t)axis);
            array_set(positions, row, axis, x + (2 * unit - 1) * reach);
        }
    }
}

static mpmrt_status find_points(world *world, lattice_search *search, mpmrt_array *positions) {
    const settings *settings = &world->settings;
    voxel_box box;
    TRY(shape_check_size(world, search->sampler.shape));
    TRY(shape_check_volume(world, search->sampler.shape));
    TRY(voxels_to_search(world, search, &box));
    for (int axis = 0; axis < settings->dimension; axis++) {
        search->origin.at[axis] += NUDGE * search->spacing;
    }
    TRY(lattice_find(search, box));
    if (search->count > search->limit) {
        return FAIL(world->errors, MPMRT_ERROR_MEMORY,
                    "at dx = %g m the shape takes more than the %zu particles that fit in GPU "
                    "memory; use a larger dx",
                    settings->dx, search->limit);
    }
    if (search->count == 0) {
        return shape_refuse_empty(world, search->sampler.shape, search->spacing);
    }
    search->origin = settings->domain.min;
    return lattice_points(search, positions);
}

mpmrt_status fill_shape(world *world, filling filling, mpmrt_array *positions) {
    lattice_search search = {{world->gpu, filling.shape, .as_solid = true},
                             world->settings.domain.min,
                             world->settings.dx / filling.per_side,
                             .least = -INFINITY,
                             .limit = filling.limit};
    mpmrt_status status = find_points(world, &search, positions);
    pile_free(&search.boxes);
    TRY(status);
    TRY(drop_occupied(world, filling.shape->bounds, search.spacing, positions));
    jitter(world, filling, search.spacing, positions);
    return MPMRT_OK;
}
