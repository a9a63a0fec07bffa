#include "shapes/portions.h"

#include <stdlib.h>

#include "base/dynarray.h"
#include "shapes/probes.h"

enum { MOST_CORNERS = 8, BATCH = MOST_PROBES / MOST_CORNERS };

/* A box is halved at most this often: more, where the surface is small enough to afford it. */
enum { LEAST_LEVELS = 2, MOST_LEVELS = 6, AFFORDABLE_CELLS = 1 << 18 };

/* By how much planes may miss the distances, as a share of the spacing or of a small body. */
static const double MISFIT = 0.02;

typedef struct cell {
    vector middle, size;
    size_t owner;
    double distance; /* at its middle */
} cell;

typedef struct extrema {
    const room *room;
    const bounds *boxes;
    portion *portions;
    double trust, rounding, tolerance;
    int corners;
} extrema;

static void credit(const extrema *extrema, const cell *cell, portion part) {
    vector offset = vector_subtract(cell->middle, bounds_middle(extrema->boxes[cell->owner]));
    part.moment = vector_add_scaled(part.moment, part.volume, offset);
    extrema->portions[cell->owner] = portion_add(extrema->portions[cell->owner], 1, part);
}

static void credit_uncut(const extrema *extrema, const cell *cell) {
    if (cell->distance < 0) {
        credit(extrema, cell, clip_nothing(cell->size));
    }
}

/* From the middle. Where only signs are trusted the corners are drawn in, so that a surface that
 * lies in a face is outside the cell however it was rounded. */
static vector corner_of(const extrema *extrema, const cell *cell, int n) {
    vector offset = {.size = cell->size.size};
    for (int axis = 0; axis < offset.size && axis < 3; axis++) {
        double size = cell->size.at[axis];
        double half = extrema->trust > 0 ? size / 2 : fmax(size / 2 - extrema->rounding, size / 4);
        offset.at[axis] = n >> axis & 1 ? half : -half;
    }
    return offset;
}

/* The step over which the distance's slope is taken. */
static double step_along(const cell *cell, int axis) {
    return cell->size.at[axis] / 64;
}

/* ---- Fitting planes -------------------------------------------------------------------------- */

typedef struct samples {
    const extrema *extrema;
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

static fit judged(const samples *samples, fit fit) {
    fit.misfit = fabs(fit_at(&fit, (vector){0}) - samples->cell.distance);
    for (int n = 0; n < samples->extrema->corners; n++) {
        fit.misfit = fmax(fit.misfit, fabs(fit_at(&fit, samples->at[n]) - samples->distances[n]));
    }
    return fit;
}

/* Its value is the cell's mean distance by Simpson's weights, so curvature biases no volume. */
static fit fit_plane(const samples *samples) {
    int corners = samples->extrema->corners;
    half_space face = {2 * samples->cell.distance / 3, {.size = samples->cell.size.size}};
    for (int n = 0; n < corners; n++) {
        face.value += samples->distances[n] / (3 * corners);
        for (int axis = 0; axis < face.slope.size && axis < 3; axis++) {
            face.slope.at[axis] += samples->distances[n] / (corners * samples->at[n].at[axis]);
        }
    }
    return judged(samples, (fit){{face, face}, 1});
}

/* For a function that jumps at the surface, whose values would draw the plane to one side. */
static fit fit_signs(samples signs) {
    for (int n = 0; n < signs.extrema->corners; n++) {
        signs.distances[n] = signs.distances[n] < 0 ? -1 : 1;
    }
    signs.cell.distance = signs.cell.distance < 0 ? -1 : 1;
    return fit_plane(&signs);
}

/* A plate, a slit or the seam of a union. Its faces go through opposite corners, at which a shell's
 * curvature adds as much to one distance as it takes from the other. */
static fit fit_slab(const samples *samples, vector normal) {
    int corners = samples->extrema->corners;
    int front = 0;
    for (int axis = 0; axis < 3; axis++) {
        front |= (normal.at[axis] > 0) << axis;
    }
    normal = vector_direction(normal);
    double ahead = samples->distances[front];
    double behind = samples->distances[corners - 1 - front];
    double sign = ahead + behind > 2 * samples->cell.distance ? 1 : -1;
    double reach = sign * vector_dot(normal, samples->at[front]);
    return judged(samples, (fit){{{ahead - reach, vector_scale(normal, sign)},
                                  {behind - reach, vector_scale(normal, -sign)}},
                                 sign});
}

/* Whether a slab's slope is worth sampling. Towards one end of each diagonal, its distance changes
 * by the half diagonal's length along its normal, and their mean square is at least a half side's.
 */
static bool may_be_slab(const samples *samples) {
    const extrema *extrema = samples->extrema;
    const cell *cell = &samples->cell;
    double misfit = fit_plane(samples).misfit;
    double squares = 0;
    for (int n = 0; n < extrema->corners / 2; n++) {
        double change = fmax(fabs(samples->distances[n] - cell->distance),
                             fabs(samples->distances[extrema->corners - 1 - n] - cell->distance));
        squares += 2 * change * change / extrema->corners;
    }
    double shortest = INFINITY;
    for (int axis = 0; axis < cell->size.size && axis < 3; axis++) {
        shortest = fmin(shortest, cell->size.at[axis]);
    }
    return misfit > extrema->tolerance / 2 &&
           sqrt(squares) > shortest / 2 - fmin(misfit, 2 * extrema->tolerance);
}

static portion clip_slab(const extrema *extrema, vector size, const fit *slab) {
    portion all = clip_nothing(size);
    portion none = {0, all.moment};
    double thickness = -slab->sign * (slab->faces[0].value + slab->faces[1].value);
    if (thickness < extrema->rounding) {
        return slab->sign > 0 ? none : all;
    }
    portion both = portion_add(clip_box(size, slab->faces[0]), 1, clip_box(size, slab->faces[1]));
    return slab->sign > 0 ? portion_add(both, -1, all) : both;
}

/* `slope` is the distance's at the middle, or NULL. Gives false if the cell has to be halved. */
static bool settle(const samples *samples, const vector *slope, bool is_last) {
    const extrema *extrema = samples->extrema;
    const cell *cell = &samples->cell;
    fit plane = fit_plane(samples);
    fit slab = slope ? fit_slab(samples, *slope) : plane;
    if (slab.misfit < fmin(plane.misfit / 2, extrema->tolerance)) {
        credit(extrema, cell, clip_slab(extrema, cell->size, &slab));
        return true;
    }
    double least = cell->distance;
    double most = cell->distance;
    for (int n = 0; n < extrema->corners; n++) {
        least = fmin(least, samples->distances[n]);
        most = fmax(most, samples->distances[n]);
    }
    bool is_trusted = extrema->trust > 0;
    double margin = is_trusted ? extrema->rounding : 0;
    bool is_cut = least < -margin && most > margin;
    double steepness = is_trusted ? 1 : vector_length(plane.faces[0].slope);
    bool fits = plane.misfit < extrema->tolerance * steepness || (!is_trusted && !is_cut);
    if (!fits && !is_last) {
        return false;
    }
    if (is_cut) {
        plane = fits || is_trusted ? plane : fit_signs(*samples);
        credit(extrema, cell, clip_box(cell->size, plane.faces[0]));
    } else if (least + most < 0) {
        credit(extrema, cell, clip_nothing(cell->size));
    }
    return true;
}

/* ---- Halving --------------------------------------------------------------------------------- */

/* Along its longer sides, so that the cells of a thin plate do not multiply for nothing. */
static void halve(const extrema *extrema, const cell *whole, dynarray *next) {
    int halved = 0;
    for (int axis = 0; axis < 3; axis++) {
        halved |= (whole->size.at[axis] > vector_largest(whole->size) / 2) << axis;
    }
    for (int n = 0; n < extrema->corners; n++) {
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
    probes probes;
    samples samples[BATCH]; /* of the cells that are still to be settled */
    size_t count;
} scratch;

/* Settles the cells that the surface is far from, and lists the others. */
static mpmrt_status sample_middles(const extrema *extrema, scratch *scratch, const cell *cells,
                                   size_t count) {
    probes_begin(&scratch->probes, extrema->room);
    for (size_t i = 0; i < count; i++) {
        probes_ask(&scratch->probes, cells[i].middle);
    }
    TRY(probes_measure(&scratch->probes));
    scratch->count = 0;
    for (size_t i = 0; i < count; i++) {
        cell own = cells[i];
        own.distance = probes_answer(&scratch->probes);
        if (fabs(own.distance) * extrema->trust < vector_length(own.size) / 2) {
            scratch->samples[scratch->count++] = (samples){extrema, own};
        } else {
            credit_uncut(extrema, &own);
        }
    }
    return MPMRT_OK;
}

/* Whether the balls that the distances leave clear cover the cell. No point of a box sees two
 * opposite corners at an acute angle, so it is in the ball of one if their squares are enough. */
static bool is_clear(const samples *samples) {
    double trust = samples->extrema->trust;
    double middle = samples->cell.distance;
    double needed = vector_dot(samples->cell.size, samples->cell.size) / 4;
    for (int n = 0; n < samples->extrema->corners; n++) {
        double own = samples->distances[n];
        if (own * middle <= 0 || trust * trust * (own * own + middle * middle) <= needed) {
            return false;
        }
    }
    return true;
}

/* Settles the cells in which no slab could do much better than a plane, and lists the others. */
static mpmrt_status sample_corners(const extrema *extrema, scratch *scratch, dynarray *next) {
    samples *end = scratch->samples + scratch->count;
    probes_begin(&scratch->probes, extrema->room);
    for (samples *own = scratch->samples; own < end; own++) {
        for (int n = 0; n < extrema->corners; n++) {
            own->at[n] = corner_of(extrema, &own->cell, n);
            probes_ask(&scratch->probes, vector_add_scaled(own->cell.middle, 1, own->at[n]));
        }
    }
    TRY(probes_measure(&scratch->probes));
    scratch->count = 0;
    for (samples *own = scratch->samples; own < end; own++) {
        for (int n = 0; n < extrema->corners; n++) {
            own->distances[n] = probes_answer(&scratch->probes);
        }
        if (is_clear(own)) {
            credit_uncut(extrema, &own->cell);
        } else if (extrema->trust > 0 && may_be_slab(own)) {
            scratch->samples[scratch->count++] = *own;
        } else if (!settle(own, NULL, !next)) {
            halve(extrema, &own->cell, next);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status sample_slopes(const extrema *extrema, scratch *scratch, dynarray *next) {
    const samples *end = scratch->samples + scratch->count;
    probes_begin(&scratch->probes, extrema->room);
    for (const samples *own = scratch->samples; own < end; own++) {
        for (int axis = 0; axis < own->cell.size.size; axis++) {
            vector point = own->cell.middle;
            point.at[axis] += step_along(&own->cell, axis);
            probes_ask(&scratch->probes, point);
        }
    }
    TRY(probes_measure(&scratch->probes));
    for (const samples *own = scratch->samples; own < end; own++) {
        vector slope = {.size = own->cell.size.size};
        for (int axis = 0; axis < slope.size; axis++) {
            slope.at[axis] = (probes_answer(&scratch->probes) - own->cell.distance) /
                             step_along(&own->cell, axis);
        }
        if (!settle(own, &slope, !next)) {
            halve(extrema, &own->cell, next);
        }
    }
    return MPMRT_OK;
}

/* `next` gets the halves of the cells that stay in doubt. It is NULL at the last level. */
static mpmrt_status examine(const extrema *extrema, scratch *scratch, const cell *cells,
                            size_t count, dynarray *next) {
    TRY(sample_middles(extrema, scratch, cells, count));
    TRY(sample_corners(extrema, scratch, next));
    TRY(sample_slopes(extrema, scratch, next));
    return next ? dynarray_check(next, extrema->room->gpu->errors) : MPMRT_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_LEVELS bounds it
static mpmrt_status refine(const extrema *extrema, scratch *scratch, const dynarray *cells,
                           int levels) {
    mpmrt_status status = MPMRT_OK;
    for (size_t done = 0; !status && done < cells->count; done += BATCH) {
        size_t rest = cells->count - done;
        dynarray next = DYNARRAY_OF(cell);
        status = examine(extrema, scratch, (cell *)cells->items + done, rest < BATCH ? rest : BATCH,
                         levels > 0 ? &next : NULL);
        status = status ? status : refine(extrema, scratch, &next, levels - 1);
        dynarray_free(&next);
    }
    return status;
}

static extrema survey_of(const room *room, const bounds *boxes, portion *portions) {
    int dimension = shape_dimension(room->shape);
    double scale = room->spacing;
    for (int axis = 0; axis < dimension; axis++) {
        scale = fmin(scale, bounds_size(room->shape->bounds).at[axis] / 4);
    }
    extrema made = {room, boxes, portions, room_trust(room), room_rounding(room), MISFIT * scale};
    made.corners = 1 << dimension;
    return made;
}

mpmrt_status portions_measure(const room *room, const bounds *boxes, size_t count,
                              portion *portions) {
    errors *errors = room->gpu->errors;
    int dimension = shape_dimension(room->shape);
    dynarray cells = DYNARRAY_OF(cell);
    for (size_t i = 0; i < count; i++) {
        portions[i] = clip_nothing(bounds_size(boxes[i]));
        if (!room_is_box(room)) {
            portions[i].volume = 0;
            dynarray_add(&cells, &(cell){bounds_middle(boxes[i]), bounds_size(boxes[i]), i});
        }
    }
    double affordable = log2(AFFORDABLE_CELLS / ((double)count + 1)) / (dimension - 1);
    int levels = (int)fmin(fmax(affordable, LEAST_LEVELS), MOST_LEVELS);
    extrema extrema = survey_of(room, boxes, portions);
    scratch *scratch = malloc(sizeof *scratch);
    mpmrt_status status = scratch ? dynarray_check(&cells, errors) : OUT_OF_MEMORY(errors);
    status = status ? status : refine(&extrema, scratch, &cells, levels);
    free(scratch);
    dynarray_free(&cells);
    return status;
}
