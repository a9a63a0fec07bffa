#include "scene/fill/fill.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/random.h"
#include "scene/fill/cut_sizes.h"
#include "scene/fill/cuts.h"
#include "scene/fill/merge.h"
#include "scene/fill/occupancy.h"
#include "shapes/lattice.h"

/* The share of a body that may be left out without a warning, as rounding is. */
static const double UNNOTICED = 1e-3;

typedef struct job {
    world *world;
    filling filling;
    room room;
    occupancy occupancy;
    sites cuts;
    mpmrt_array volumes; /* in sites, or 0 for a whole one; without data if none is cut */
} job;

static double cut_volume(const job *job, size_t row) {
    return job->volumes.data ? array_get(&job->volumes, row, 0) : 0;
}

/* ---- The sites that are inside --------------------------------------------------------------- */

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
        box->low[axis] = (int64_t)ceil(low / search->spacing - 0.5 - SITE_NUDGE);
        box->high[axis] = (int64_t)ceil(high / search->spacing - 0.5 - SITE_NUDGE);
    }
    return MPMRT_OK;
}

static mpmrt_status find_points(const job *job, lattice_search *search, mpmrt_array *positions) {
    const world *world = job->world;
    const settings *settings = &world->settings;
    voxel_box box;
    TRY(shape_check_size(world, search->sampler.shape));
    TRY(shape_check_volume(world, search->sampler.shape));
    TRY(voxels_to_search(world, search, &box));
    search->origin = site_nudged(search->origin, search->spacing);
    TRY(lattice_find(search, box));
    if (search->count > search->limit) {
        return FAIL(world->errors, MPMRT_ERROR_MEMORY,
                    "at dx = %g m the shape takes more than the %zu particles that fit in GPU "
                    "memory; use a larger dx",
                    settings->dx, search->limit);
    }
    search->origin = settings->domain.min;
    return lattice_points(search, positions);
}

static mpmrt_status list_inside(const job *job, mpmrt_array *positions) {
    lattice_search search = {{job->room.gpu, job->room.shape, .as_solid = true},
                             job->cuts.origin,
                             job->cuts.spacing,
                             .least = -INFINITY,
                             .limit = job->filling.limit};
    mpmrt_status status = find_points(job, &search, positions);
    dynarray_free(&search.boxes);
    return status;
}

/* ---- Jitter and sizes ------------------------------------------------------------------------ */

/* A cut particle that is small moves as much less. */
static vector jittered(const job *job, vector point, size_t row) {
    const bounds *domain = &job->world->settings.domain;
    double volume = cut_volume(job, row);
    double reach = job->filling.jitter * job->room.spacing / 2 * (volume > 0 ? fmin(volume, 1) : 1);
    for (int axis = 0; axis < point.size; axis++) {
        double most = fmin(reach, domain->max.at[axis] - point.at[axis]);
        most = volume > 0 ? fmin(most, point.at[axis] - domain->min.at[axis]) : most;
        point.at[axis] += (2 * random_unit(job->filling.seed, 3 * row + (size_t)axis) - 1) * most;
    }
    return point;
}

/* A point stays where it is rather than leave the shape, whose surface may be a thin wall. */
static mpmrt_status jitter(const job *job, mpmrt_array *positions) {
    size_t count = positions->count;
    vector *moved = calloc(count + 1, sizeof *moved);
    double *distances = calloc(count + 1, sizeof *distances);
    mpmrt_status status = moved && distances ? MPMRT_OK : OUT_OF_MEMORY(job->world->errors);
    for (size_t row = 0; !status && row < count; row++) {
        moved[row] = jittered(job, array_vector(positions, row), row);
    }
    status = status ? status : room_distances(&job->room, moved, count, distances);
    for (size_t row = 0; !status && row < count; row++) {
        for (int axis = 0; distances[row] < 0 && axis < positions->width; axis++) {
            array_set(positions, row, axis, moved[row].at[axis]);
        }
    }
    free(moved);
    free(distances);
    return status;
}

/* A point, and one beside it along each axis, for the gradient of the distance. */
static vector probe_beside(const job *job, vector point, int k) {
    point.at[k > 0 ? k - 1 : 0] += k > 0 ? job->room.spacing / 64 : 0;
    return point;
}

static double depth_in_box(const job *job, vector point) {
    double depth = INFINITY;
    for (int axis = 0; axis < point.size; axis++) {
        depth = fmin(depth, fmin(point.at[axis] - job->room.box.min.at[axis],
                                 job->room.box.max.at[axis] - point.at[axis]));
    }
    return depth;
}

static vector from_site(const job *job, vector point) {
    vector offset = vector_subtract(point, job->world->settings.domain.min);
    for (int axis = 0; axis < point.size; axis++) {
        offset.at[axis] = fmod(offset.at[axis], job->room.spacing) - job->room.spacing / 2;
    }
    return offset;
}

/* From a point to the nearest surface, by the `distances` at its probes. Where the shape has no
 * true distance, the depth is that in a flat layer of the volume. A seam of a union, or a hollow
 * face, may give a distance near 0, so there is a least depth. */
static vector to_surface(const job *job, vector point, const double *distances, double volume) {
    double spacing = job->room.spacing;
    double depth = room_trust(&job->room) > 0 ? -distances[0] : fmin(volume, 1.5) * spacing / 2;
    double in_box = depth_in_box(job, point);
    vector outward = {.size = point.size};
    for (int axis = 0; axis < point.size; axis++) {
        outward.at[axis] = in_box < depth
                               ? in_box - depth_in_box(job, probe_beside(job, point, axis + 1))
                               : distances[axis + 1] - distances[0];
    }
    vector moved = from_site(job, point);
    if (fabs(vector_dot(vector_direction(outward), vector_direction(moved))) < 0.3 &&
        vector_length(moved) > spacing / 100 && job->filling.jitter == 0) {
        /* At an edge the nearest face may lie on the lattice, and another one have cut it. */
        return vector_scale(vector_direction(moved), copysign(volume * spacing / 2, volume - 1));
    }
    outward.at[1] += vector_length(outward) == 0;
    return vector_scale(vector_direction(outward),
                        fmax(fmin(depth, in_box), fmin(volume, 1) * spacing / 16));
}

static mpmrt_status list_sizes(const job *job, const mpmrt_array *positions, mpmrt_array *sizes) {
    errors *errors = job->world->errors;
    double share = pow(job->filling.per_side, -positions->width);
    *sizes = (mpmrt_array){MPMRT_FLOAT, CUT_COLUMNS, positions->count};
    dynarray points = DYNARRAY_OF(vector);
    for (size_t row = 0; row < positions->count; row++) {
        for (int k = 0; cut_volume(job, row) > 0 && k <= positions->width; k++) {
            vector point = probe_beside(job, array_vector(positions, row), k);
            dynarray_add(&points, &point);
        }
    }
    double *distances = calloc(points.count + 1, sizeof *distances);
    mpmrt_status status = distances ? dynarray_check(&points, errors) : OUT_OF_MEMORY(errors);
    status = status || points.count == 0 ? status : array_allocate(sizes, errors);
    status = status ? status : room_distances(&job->room, points.items, points.count, distances);
    for (size_t row = 0, cut = 0; !status && sizes->data && row < positions->count; row++) {
        double volume = cut_volume(job, row);
        if (volume > 0) {
            vector surface = to_surface(job, array_vector(positions, row), distances + cut, volume);
            cut += 1 + (size_t)positions->width;
            array_set(sizes, row, CUT_SHARE, volume * share);
            for (int axis = 0; axis < positions->width; axis++) {
                array_set(sizes, row, CUT_SURFACE + axis,
                          surface.at[axis] / job->world->settings.dx);
            }
        }
    }
    free(distances);
    dynarray_free(&points);
    return status;
}

/* ---- The whole ------------------------------------------------------------------------------- */

static mpmrt_status report_losses(const job *job, size_t wanted, size_t skipped, merged merged) {
    errors *errors = job->world->errors;
    double all = merged.kept + merged.too_small + merged.crowded;
    if (skipped > 0) {
        warn(errors, "%zu of the shape's %zu particles are skipped: material is already there",
             skipped, wanted);
    } else if (merged.crowded > UNNOTICED * all) {
        warn(errors, "%.3g%% of the shape is skipped: material is already there",
             100 * merged.crowded / all);
    } else if (all == 0 && job->room.hole_count > 0) {
        warn(errors, "all of the shape is skipped: material is already there");
    } else if (merged.kept == 0) {
        return shape_refuse_empty(job->world, job->room.shape, job->room.spacing);
    } else if (merged.too_small > UNNOTICED * all) {
        warn(errors,
             "%.3g%% of the shape is left out: it is far thinner than the particles' spacing of "
             "%g m; use a smaller dx",
             100 * merged.too_small / all, job->room.spacing);
    }
    return MPMRT_OK;
}

static mpmrt_status carry_out(job *job, filled *filled) {
    mpmrt_array *positions = &filled->positions;
    TRY(list_inside(job, positions));
    size_t wanted = positions->count;
    TRY(occupancy_survey(job->world, &job->room, &job->occupancy));
    TRY(job->filling.cuts ? cuts_find(&job->room, job->filling.limit, &job->cuts) : MPMRT_OK);
    TRY(occupancy_drop(&job->occupancy, &job->room, &job->cuts, positions));
    size_t skipped = wanted - positions->count;
    filled->whole = headcount_of(positions);
    filled->whole.doubt = job->occupancy.doubt;
    merged merged = {(double)positions->count};
    if (job->cuts.all.count > 0) {
        TRY(merge_cuts(job->world->errors, &job->cuts, positions, &job->volumes, &merged));
    }
    TRY(report_losses(job, wanted, skipped, merged));
    TRY(job->filling.jitter > 0 ? jitter(job, positions) : MPMRT_OK);
    return job->volumes.data ? list_sizes(job, positions, &filled->sizes) : MPMRT_OK;
}

mpmrt_status fill_shape(world *world, filling filling, filled *filled) {
    bounds domain = world->settings.domain;
    double spacing = world->settings.dx / filling.per_side;
    job job = {world, filling,
               .room = {world->gpu, filling.shape, bounds_overlap(filling.shape->bounds, domain),
                        .spacing = spacing},
               .cuts = sites_on(domain.min, spacing)};
    mpmrt_status status = carry_out(&job, filled);
    occupancy_free(&job.occupancy);
    sites_free(&job.cuts);
    mpmrt_array_free(&job.volumes);
    return status;
}
