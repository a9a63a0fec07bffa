#include "scene/fill/fill.h"

#include "base/array.h"
#include "base/random.h"
#include "scene/fill/cut_voxels.h"
#include "scene/fill/occupancy.h"

/* The fraction of a body that may be lost without a warning, as to rounding. */
static const double NEGLIGIBLE_LOSS = 1e-3;

typedef struct job {
    world *world;
    filling filling;
    clipped_shape clipped;
    voxel_set voxels;
    mpmrt_array volumes; /* each particle's, in voxels, or 0 if whole; no data if none is cut */
} job;

static double cut_volume(const job *job, size_t row) {
    return job->volumes.data ? array_get(&job->volumes, row, 0) : 0;
}

/* ---- The voxels that are inside -------------------------------------------------------------- */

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
        box->low[axis] = (int64_t)ceil(low / search->spacing - 0.5 - VOXEL_NUDGE);
        box->high[axis] = (int64_t)ceil(high / search->spacing - 0.5 - VOXEL_NUDGE);
    }
    return MPMRT_OK;
}

static mpmrt_status list_inside(const job *job, mpmrt_array *positions) {
    const world *world = job->world;
    sampler sampler = {world->gpu, job->clipped.shape, .as_solid = true};
    double spacing = job->voxels.spacing;
    SCOPED(lattice_free) lattice_search search = {sampler, .least = -INFINITY, .spacing = spacing};
    search.origin = voxel_nudged(job->voxels.origin, spacing);
    search.limit = job->filling.limit;
    voxel_box box;
    TRY(shape_check_size(world, sampler.shape));
    TRY(shape_check_volume(world, sampler.shape));
    TRY(voxels_to_search(world, &search, &box));
    TRY(lattice_find(&search, box));
    if (search.count > search.limit) {
        return FAIL(world->errors, MPMRT_ERROR_MEMORY,
                    "at dx = %g m the shape takes more than the %zu particles that fit in GPU "
                    "memory; use a larger dx",
                    world->settings.dx, search.limit);
    }
    search.origin = job->voxels.origin;
    return lattice_points(&search, positions);
}

/* ---- Jitter and sizes ------------------------------------------------------------------------ */

/* A small cut particle moves less, in proportion to its volume. */
static vector jittered(const job *job, vector point, size_t row) {
    const bounds *domain = &job->world->settings.domain;
    double volume = cut_volume(job, row);
    double reach =
        job->filling.jitter * job->clipped.spacing / 2 * (volume > 0 ? fmin(volume, 1) : 1);
    for (int axis = 0; axis < point.size; axis++) {
        double most = fmin(reach, domain->max.at[axis] - point.at[axis]);
        most = volume > 0 ? fmin(most, point.at[axis] - domain->min.at[axis]) : most;
        point.at[axis] += (2 * random_unit(job->filling.seed, 3 * row + (size_t)axis) - 1) * most;
    }
    return point;
}

/* A point stays put if jitter would take it out of the shape, whose surface may be a thin wall. */
static mpmrt_status jitter(const job *job, mpmrt_array *positions) {
    size_t count = positions->count;
    SCRATCH(vector, moved, count, job->world->errors);
    SCRATCH(double, distances, count, job->world->errors);
    for (size_t row = 0; row < count; row++) {
        moved[row] = jittered(job, array_vector(positions, row), row);
    }
    TRY(clipped_distances(&job->clipped, moved, count, distances));
    for (size_t row = 0; row < count; row++) {
        for (int axis = 0; distances[row] < 0 && axis < positions->width; axis++) {
            array_set(positions, row, axis, moved[row].at[axis]);
        }
    }
    return MPMRT_OK;
}

/* The point itself for k = 0, or else one beside it along axis k - 1, for the gradient. */
static vector stencil_point(const job *job, vector point, int k) {
    point.at[k > 0 ? k - 1 : 0] += k > 0 ? job->clipped.spacing / 64 : 0;
    return point;
}

static double depth_in_box(const job *job, vector point) {
    return fmin(vector_smallest(vector_subtract(point, job->clipped.box.min)),
                vector_smallest(vector_subtract(job->clipped.box.max, point)));
}

static vector offset_in_voxel(const job *job, vector point) {
    vector offset = vector_subtract(point, job->world->settings.domain.min);
    for (int axis = 0; axis < point.size; axis++) {
        offset.at[axis] = fmod(offset.at[axis], job->clipped.spacing) - job->clipped.spacing / 2;
    }
    return offset;
}

/* The offset from a point to the nearest surface, from the `distances` at its stencil. Where the
 * shape has no true distance, the depth is that in a flat layer of the particle's volume. A union's
 * seam or a concave face may give a distance near 0, so the depth has a minimum. */
static vector to_surface(const job *job, vector point, const double *distances, double volume) {
    double spacing = job->clipped.spacing;
    double depth =
        clipped_trust(&job->clipped) > 0 ? -distances[0] : fmin(volume, 1.5) * spacing / 2;
    double in_box = depth_in_box(job, point);
    vector outward = {.size = point.size};
    for (int axis = 0; axis < point.size; axis++) {
        outward.at[axis] = in_box < depth
                               ? in_box - depth_in_box(job, stencil_point(job, point, axis + 1))
                               : distances[axis + 1] - distances[0];
    }
    vector moved = offset_in_voxel(job, point);
    if (fabs(vector_dot(vector_direction(outward), vector_direction(moved))) < 0.3 &&
        vector_length(moved) > spacing / 100 && job->filling.jitter == 0) {
        /* At an edge, the nearest face may lie on the lattice while another has cut the voxel. */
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
    SCOPED(dynarray_free) dynarray points = DYNARRAY_OF(vector);
    for (size_t row = 0; row < positions->count; row++) {
        for (int k = 0; cut_volume(job, row) > 0 && k <= positions->width; k++) {
            vector point = stencil_point(job, array_vector(positions, row), k);
            dynarray_add(&points, &point);
        }
    }
    TRY(dynarray_check(&points, errors));
    SCRATCH(double, distances, points.count, errors);
    TRY(points.count > 0 ? array_allocate(sizes, errors) : MPMRT_OK);
    TRY(clipped_distances(&job->clipped, points.items, points.count, distances));
    for (size_t row = 0, cut = 0; sizes->data && row < positions->count; row++) {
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
    return MPMRT_OK;
}

/* ---- Filling --------------------------------------------------------------------------------- */

static mpmrt_status report_losses(const job *job, size_t wanted, size_t skipped, merged merged) {
    errors *errors = job->world->errors;
    double all = merged.kept + merged.too_small + merged.crowded;
    if (skipped > 0) {
        warn(errors, "%zu of the shape's %zu particles are skipped: material is already there",
             skipped, wanted);
    } else if (merged.crowded > NEGLIGIBLE_LOSS * all) {
        warn(errors, "%.3g%% of the shape is skipped: material is already there",
             100 * merged.crowded / all);
    } else if (all == 0 && job->clipped.hole_count > 0) {
        warn(errors, "all of the shape is skipped: material is already there");
    } else if (merged.kept == 0) {
        return shape_refuse_empty(job->world, job->clipped.shape, job->clipped.spacing);
    } else if (merged.too_small > NEGLIGIBLE_LOSS * all) {
        warn(errors,
             "%.3g%% of the shape is left out: it is far thinner than the particles' spacing of "
             "%g m; use a smaller dx",
             100 * merged.too_small / all, job->clipped.spacing);
    }
    return MPMRT_OK;
}

static void job_free(job *job) {
    voxel_set_free(&job->voxels);
    mpmrt_array_free(&job->volumes);
}

mpmrt_status fill_shape(world *world, filling filling, filled *filled) {
    bounds domain = world->settings.domain;
    double spacing = world->settings.dx / filling.per_side;
    SCOPED(job_free)
    job job = {world, filling,
               .clipped = {world->gpu, filling.shape, bounds_overlap(filling.shape->bounds, domain),
                           .spacing = spacing},
               .voxels = voxel_set_on(domain.min, spacing)};
    SCOPED(occupancy_free) occupancy occupancy = {0};
    mpmrt_array *positions = &filled->positions;
    TRY(list_inside(&job, positions));
    size_t wanted = positions->count;
    TRY(occupancy_find(world, &job.clipped, &occupancy));
    TRY(filling.cuts ? cut_voxels_find(&job.clipped, filling.limit, &job.voxels) : MPMRT_OK);
    TRY(occupancy_drop(&occupancy, &job.clipped, &job.voxels, positions));
    size_t skipped = wanted - positions->count;
    filled->whole = headcount_of(positions);
    filled->whole.doubt = occupancy.doubt;
    merged merged = {(double)positions->count};
    if (job.voxels.all.count > 0) {
        TRY(merge_cut_voxels(world->errors, &job.voxels, positions, &job.volumes, &merged));
    }
    TRY(report_losses(&job, wanted, skipped, merged));
    TRY(filling.jitter > 0 ? jitter(&job, positions) : MPMRT_OK);
    return job.volumes.data ? list_sizes(&job, positions, &filled->sizes) : MPMRT_OK;
}
