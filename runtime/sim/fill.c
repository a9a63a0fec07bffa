#include "sim/fill.h"

#include <stdlib.h>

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

static vector jittered(const world *world, filling filling, vector point, size_t row) {
    double spacing = world->settings.dx / filling.per_side;
    for (int axis = 0; axis < point.size; axis++) {
        double room = world->settings.domain.max.at[axis] - point.at[axis];
        double unit = random_unit(filling.seed, 3 * row + (size_t)axis);
        point.at[axis] += (2 * unit - 1) * fmin(filling.jitter * spacing / 2, room);
    }
    return point;
}

/* A point stays where it is rather than leave the shape, whose surface may be a thin wall. */
static mpmrt_status jitter(const world *world, filling filling, mpmrt_array *positions) {
    size_t count = positions->count;
    vector *moved = calloc(count + 1, sizeof *moved);
    double *distances = calloc(count + 1, sizeof *distances);
    mpmrt_status status = moved && distances ? MPMRT_OK : OUT_OF_MEMORY(world->errors);
    for (size_t row = 0; !status && row < count; row++) {
        moved[row] = jittered(world, filling, array_vector(positions, row), row);
    }
    sampler sampler = {world->gpu, filling.shape, .as_solid = true};
    status = status ? status : sample_distances(sampler, moved, count, distances);
    for (size_t row = 0; !status && row < count; row++) {
        for (int axis = 0; distances[row] < 0 && axis < positions->width; axis++) {
            array_set(positions, row, axis, moved[row].at[axis]);
        }
    }
    free(moved);
    free(distances);
    return status;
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
    return filling.jitter > 0 ? jitter(world, filling, positions) : MPMRT_OK;
}
