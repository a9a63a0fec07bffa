/* A box is halved until one plane, or two parallel ones, fit the distances at its middle and
 * corners, and is then clipped by them. */
#include "shapes/clipped_shape.h"

#include <stdlib.h>

#include "base/dynarray.h"

enum { MOST_CORNERS = 8, BATCH = MOST_QUERIES / MOST_CORNERS };

/* Limits on how often a box is halved. A small surface can afford more levels. */
enum { LEAST_LEVELS = 2, MOST_LEVELS = 6, AFFORDABLE_CELLS = 1 << 18 };

/* By how much fitted planes may miss the distances, as a fraction of the spacing, or of a body that
 * is smaller. */
static const double MISFIT = 0.02;

typedef struct cell {
    vector middle, size;
    size_t owner;    /* the box that the cell is a part of */
    double distance; /* at its middle */
} cell;

typedef struct job {
    const clipped_shape *clipped;
    const bounds *boxes;
    fragment *fragments;
    double trust, rounding, tolerance;
    int corners;
} job;

/* Adds a fragment of a cell to the total of the cell's box. */
static void add_fragment(const job *job, const cell *cell, fragment part) {
    vector offset = vector_subtract(cell->middle, bounds_middle(job->boxes[cell->owner]));
    part.moment = vector_add_scaled(part.moment, part.volume, offset);
    job->fragments[cell->owner] = fragment_add(job->fragments[cell->owner], 1, part);
}

static void add_if_inside(const job *job, const cell *cell) {
    if (cell->distance < 0) {
        add_fragment(job, cell, whole_box(cell->size));
    }
}

/* A corner, relative to the cell's middle. Where only signs are trusted the corners are drawn in,
 * so that a surface in a face of the cell is outside it, however it was rounded. */
static vector corner_of(const job *job, const cell *cell, int n) {
    vector offset = {.size = cell->size.size};
    for (int axis = 0; axis < offset.size && axis < 3; axis++) {
        double size = cell->size.at[axis];
        double half = job->trust > 0 ? size / 2 : fmax(size / 2 - job->rounding, size / 4);
        offset.at[axis] = n >> axis & 1 ? half : -half;
    }
    return offset;
}

/* The step for finite differences of the distance. */
static double step_along(const cell *cell, int axis) {
    return cell->size.at[axis] / 64;
}

/* ---- Fitting planes -------------------------------------------------------------------------- */

typedef struct samples {
    const job *job;
    cell cell;
    vector at[MOST_CORNERS];
    double distances[MOST_CORNERS];
} samples;

typedef struct fit {
    half_space faces[2];
    double sign; /* 1 if the inside is behind both faces, and -1 if it is behind either */
    double misfit;
} fit;

static double fit_at(const fit *fit, vector x) {
    return fit->sign * fmax(fit->sign * half_space_at(fit->faces[0], x),
                            fit->sign * half_space_at(fit->faces[1], x));
}

static fit with_misfit(const samples *samples, fit fit) {
    fit.misfit = fabs(fit_at(&fit, (vector){0}) - samples->cell.distance);
    for (int n = 0; n < samples->job->corners; n++) {
        fit.misfit = fmax(fit.misfit, fabs(fit_at(&fit, samples->at[n]) - samples->distances[n]));
    }
    return fit;
}

/* The plane's offset is the cell's mean distance by Simpson's rule, so curvature does not bias the
 * volume. */
static fit fit_plane(const samples *samples) {
    int corners = samples->job->corners;
    half_space face = {2 * samples->cell.distance / 3, {.size = samples->cell.size.size}};
    for (int n = 0; n < corners; n++) {
        face.value += samples->distances[n] / (3 * corners);
        for (int axis = 0; axis < face.slope.size && axis < 3; axis++) {
            face.slope.at[axis] += samples->distances[n] / (corners * samples->at[n].at[axis]);
        }
    }
    return with_misfit(samples, (fit){{face, face}, 1});
}

/* Fits to the signs alone, for a function that jumps at the surface: its values would pull the
 * plane to one side. */
static fit fit_signs(samples signs) {
    for (int n = 0; n < signs.job->corners; n++) {
        signs.distances[n] = signs.distances[n] < 0 ? -1 : 1;
    }
    signs.cell.distance = signs.cell.distance < 0 ? -1 : 1;
    return fit_plane(&signs);
}

/* Fits two parallel planes, for a plate, a slit or the seam of a union. They are fitted at opposite
 * corners, where a shell's curvature adds as much to one distance as it takes from the other. */
static fit fit_slab(const samples *samples, vector normal) {
    int corners = samples->job->corners;
    int front = 0;
    for (int axis = 0; axis < 3; axis++) {
        front |= (normal.at[axis] > 0) << axis;
    }
    normal = vector_direction(normal);
    double ahead = samples->distances[front];
    double behind = samples->distances[corners - 1 - front];
    double sign = ahead + behind > 2 * samples->cell.distance ? 1 : -1;
    double reach = sign * vector_dot(normal, samples->at[front]);
    return with_misfit(samples, (fit){{{ahead - reach, vector_scale(normal, sign)},
                                       {behind - reach, vector_scale(normal, -sign)}},
                                      sign});
}

/* Whether the gradient is worth sampling for fit_slab. Towards one end of each diagonal, a slab's
 * distance changes by the half diagonal's projection on its normal, and the root mean square of
 * those changes is at least half a side. */
static bool may_be_slab(const samples *samples) {
    const job *job = samples->job;
    const cell *cell = &samples->cell;
    double misfit = fit_plane(samples).misfit;
    double squares = 0;
    for (int n = 0; n < job->corners / 2; n++) {
        double change = fmax(fabs(samples->distances[n] - cell->distance),
                             fabs(samples->distances[job->corners - 1 - n] - cell->distance));
        squares += 2 * change * change / job->corners;
    }
    return misfit > job->tolerance / 2 &&
           sqrt(squares) > vector_smallest(cell->size) / 2 - fmin(misfit, 2 * job->tolerance);
}

static fragment clip_slab(const job *job, vector size, const fit *slab) {
    fragment all = whole_box(size);
    fragment none = {0, all.moment};
    double thickness = -slab->sign * (slab->faces[0].value + slab->faces[1].value);
    if (thickness < job->rounding) {
        return slab->sign > 0 ? none : all;
    }
    fragment both = fragment_add(clip_box(size, slab->faces[0]), 1, clip_box(size, slab->faces[1]));
    return slab->sign > 0 ? fragment_add(both, -1, all) : both;
}

/* Clips the cell by the best fit. `slope` is the gradient at its middle, or NULL. Returns false if
 * nothing fits, and the cell has to be halved. */
static bool resolve(const samples *samples, const vector *slope, bool is_last) {
    const job *job = samples->job;
    const cell *cell = &samples->cell;
    fit plane = fit_plane(samples);
    fit slab = slope ? fit_slab(samples, *slope) : plane;
    if (slab.misfit < fmin(plane.misfit / 2, job->tolerance)) {
        add_fragment(job, cell, clip_slab(job, cell->size, &slab));
        return true;
    }
    double least = cell->distance;
    double most = cell->distance;
    for (int n = 0; n < job->corners; n++) {
        least = fmin(least, samples->distances[n]);
        most = fmax(most, samples->distances[n]);
    }
    bool is_trusted = job->trust > 0;
    double margin = is_trusted ? job->rounding : 0;
    bool is_cut = least < -margin && most > margin;
    double gradient_length = is_trusted ? 1 : vector_length(plane.faces[0].slope);
    bool fits = plane.misfit < job->tolerance * gradient_length || (!is_trusted && !is_cut);
    if (!fits && !is_last) {
        return false;
    }
    if (is_cut) {
        plane = fits || is_trusted ? plane : fit_signs(*samples);
        add_fragment(job, cell, clip_box(cell->size, plane.faces[0]));
    } else if (least + most < 0) {
        add_fragment(job, cell, whole_box(cell->size));
    }
    return true;
}

/* ---- Halving --------------------------------------------------------------------------------- */

/* Halves only the longer sides, so that the cells of a thin plate do not multiply needlessly. */
static void halve(const job *job, const cell *whole, dynarray *next) {
    int halved = 0;
    for (int axis = 0; axis < 3; axis++) {
        halved |= (whole->size.at[axis] > vector_largest(whole->size) / 2) << axis;
    }
    for (int n = 0; n < job->corners; n++) {
        cell part = *whole;
        for (int axis = 0; axis < 3; axis++) {
            if (halved >> axis & 1) {
                part.size.at[axis] /= 2;
                part.middle.at[axis] += part.size.at[axis] * (n >> axis & 1 ? 0.5 : -0.5);
            }
        }
        if ((n & ~halved) == 0) {
            dynarray_add(next, &part);
        }
    }
}

typedef struct scratch {
    distance_batch batch;
    samples samples[BATCH]; /* of the cells that are still unresolved */
    size_t count;
} scratch;

/* Resolves the cells that are far from the surface, and lists the others. */
static mpmrt_status sample_middles(const job *job, scratch *scratch, const cell *cells,
                                   size_t count) {
    batch_begin(&scratch->batch, job->clipped);
    for (size_t i = 0; i < count; i++) {
        batch_ask(&scratch->batch, cells[i].middle);
    }
    TRY(batch_measure(&scratch->batch));
    scratch->count = 0;
    for (size_t i = 0; i < count; i++) {
        cell own = cells[i];
        own.distance = batch_answer(&scratch->batch);
        if (fabs(own.distance) * job->trust < vector_length(own.size) / 2) {
            scratch->samples[scratch->count++] = (samples){job, own};
        } else {
            add_if_inside(job, &own);
        }
    }
    return MPMRT_OK;
}

/* Whether the empty balls around the samples cover the cell. No point of a box sees two opposite
 * corners at an acute angle, so each is in the ball of one if the squared radii sum to enough. */
static bool is_clear(const samples *samples) {
    double trust = samples->job->trust;
    double middle = samples->cell.distance;
    double needed = vector_dot(samples->cell.size, samples->cell.size) / 4;
    for (int n = 0; n < samples->job->corners; n++) {
        double own = samples->distances[n];
        if (own * middle <= 0 || trust * trust * (own * own + middle * middle) <= needed) {
            return false;
        }
    }
    return true;
}

/* Resolves or halves the cells in which a slab cannot fit much better than a plane, and lists the
 * others. */
static mpmrt_status sample_corners(const job *job, scratch *scratch, dynarray *next) {
    samples *end = scratch->samples + scratch->count;
    batch_begin(&scratch->batch, job->clipped);
    for (samples *own = scratch->samples; own < end; own++) {
        for (int n = 0; n < job->corners; n++) {
            own->at[n] = corner_of(job, &own->cell, n);
            batch_ask(&scratch->batch, vector_add_scaled(own->cell.middle, 1, own->at[n]));
        }
    }
    TRY(batch_measure(&scratch->batch));
    scratch->count = 0;
    for (samples *own = scratch->samples; own < end; own++) {
        for (int n = 0; n < job->corners; n++) {
            own->distances[n] = batch_answer(&scratch->batch);
        }
        if (is_clear(own)) {
            add_if_inside(job, &own->cell);
        } else if (job->trust > 0 && may_be_slab(own)) {
            scratch->samples[scratch->count++] = *own;
        } else if (!resolve(own, NULL, !next)) {
            halve(job, &own->cell, next);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status sample_slopes(const job *job, scratch *scratch, dynarray *next) {
    const samples *end = scratch->samples + scratch->count;
    batch_begin(&scratch->batch, job->clipped);
    for (const samples *own = scratch->samples; own < end; own++) {
        for (int axis = 0; axis < own->cell.size.size; axis++) {
            vector point = own->cell.middle;
            point.at[axis] += step_along(&own->cell, axis);
            batch_ask(&scratch->batch, point);
        }
    }
    TRY(batch_measure(&scratch->batch));
    for (const samples *own = scratch->samples; own < end; own++) {
        vector slope = {.size = own->cell.size.size};
        for (int axis = 0; axis < slope.size; axis++) {
            slope.at[axis] =
                (batch_answer(&scratch->batch) - own->cell.distance) / step_along(&own->cell, axis);
        }
        if (!resolve(own, &slope, !next)) {
            halve(job, &own->cell, next);
        }
    }
    return MPMRT_OK;
}

/* The stages add the halves of unresolved cells to `next`, which is NULL at the last level. */
// NOLINTNEXTLINE(misc-no-recursion): MOST_LEVELS bounds it
static mpmrt_status refine(const job *job, scratch *scratch, const dynarray *cells, int levels) {
    TRY(dynarray_check(cells, job->clipped->gpu->errors));
    for (size_t done = 0; done < cells->count; done += BATCH) {
        size_t count = cells->count - done < BATCH ? cells->count - done : BATCH;
        SCOPED(dynarray_free) dynarray halves = DYNARRAY_OF(cell);
        dynarray *next = levels > 0 ? &halves : NULL;
        TRY(sample_middles(job, scratch, (cell *)cells->items + done, count));
        TRY(sample_corners(job, scratch, next));
        TRY(sample_slopes(job, scratch, next));
        TRY(refine(job, scratch, &halves, levels - 1));
    }
    return MPMRT_OK;
}

mpmrt_status cut_cells_measure(const clipped_shape *clipped, const bounds *boxes, size_t count,
                               fragment *fragments) {
    errors *errors = clipped->gpu->errors;
    int dimension = shape_dimension(clipped->shape);
    SCOPED(dynarray_free) dynarray cells = DYNARRAY_OF(cell);
    for (size_t i = 0; i < count; i++) {
        fragments[i] = whole_box(bounds_size(boxes[i]));
        if (!clipped_is_box(clipped)) {
            fragments[i].volume = 0;
            dynarray_add(&cells, &(cell){bounds_middle(boxes[i]), bounds_size(boxes[i]), i});
        }
    }
    double affordable = log2(AFFORDABLE_CELLS / ((double)count + 1)) / (dimension - 1);
    int levels = (int)fmin(fmax(affordable, LEAST_LEVELS), MOST_LEVELS);
    double scale = fmin(clipped->spacing, vector_smallest(bounds_size(clipped->shape->bounds)) / 4);
    job job = {
        clipped,        boxes,         fragments, clipped_trust(clipped), clipped_rounding(clipped),
        MISFIT * scale, 1 << dimension};
    scratch *scratch = malloc(sizeof *scratch);
    mpmrt_status status = scratch ? refine(&job, scratch, &cells, levels) : OUT_OF_MEMORY(errors);
    free(scratch);
    return status;
}
