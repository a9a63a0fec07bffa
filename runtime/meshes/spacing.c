/* A point stands for its Voronoi cell. At the cloud's surface that cell is open, so there a point
 * of a lattice takes the cell that its neighbours and their mirror images leave it, which is exact.
 * Scattered points take the mean of the closed cells near them, which also evens out their masses.
 * In a large cloud, one sample is measured for each run of points that lie together. */
#include "meshes/spacing.h"

#include <stdlib.h>

#include "base/random.h"
#include "meshes/nearest.h"
#include "meshes/voronoi.h"

enum { MOST_SAMPLES = 4096 };

/* Volumes that differ by less than this share are of one lattice, with its digits rounded. */
static const double ALIKE = 0.005;

/* A cell that is this many times the median lies in a void, among stray points. */
static const double STRAY = 10;

/* Each volume is 0 if the cell is open. */
typedef struct sample {
    double closed, mirrored;
    double gap;    /* to the nearest other place, or 0 */
    double copies; /* of the point, which share its cell */
    bool is_stray;
} sample;

typedef struct extrema {
    const mpmrt_array *points;
    point_tree of_points, of_samples;
    size_t count; /* of the samples */
    mpmrt_array places;
    double coordinates[3 * MOST_SAMPLES];
    sample samples[MOST_SAMPLES];
    double sorted[MOST_SAMPLES];
} extrema;

static sample measure(const extrema *extrema, vector place) {
    nearest near = point_tree_search(&extrema->of_points, place, MOST_NEAREST / (4 - place.size));
    vector neighbours[MOST_NEAREST];
    vector mirrored[2 * MOST_NEAREST];
    int count = 0;
    for (int i = 0; i < near.count; i++) {
        vector offset = vector_subtract(array_vector(extrema->points, near.indices[i]), place);
        neighbours[count] = mirrored[count + count] = offset;
        mirrored[count + count + 1] = vector_scale(offset, -1);
        count += vector_length(offset) > 0;
    }
    double copies = fmax(near.count - count, 1);
    return (sample){voronoi_volume(neighbours, count) / copies,
                    voronoi_volume(mirrored, 2 * count) / copies,
                    count > 0 ? vector_length(neighbours[0]) : 0, copies};
}

static bool are_alike(double a, double b) {
    return fabs(a - b) < ALIKE * a;
}

static bool is_within_lattice(const sample *sample) {
    return are_alike(sample->closed, sample->mirrored);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void mark_strays(extrema *extrema, double cell) {
    size_t count = 0;
    for (size_t i = 0; i < extrema->count; i++) {
        const sample *own = &extrema->samples[i];
        extrema->sorted[count] = own->closed > 0 ? own->closed : own->mirrored;
        count += extrema->sorted[count] > 0;
    }
    qsort(extrema->sorted, count, sizeof *extrema->sorted, compare);
    double most = fmax(cell, STRAY * extrema->sorted[count / 2]);
    for (sample *own = extrema->samples; own < extrema->samples + extrema->count; own++) {
        own->is_stray = !is_within_lattice(own) && fmax(own->closed, own->mirrored) > most;
    }
}

typedef struct mean {
    double sum, count;
} mean;

static void include(mean *mean, double value) {
    mean->sum += value > 0 ? value : 0;
    mean->count += value > 0;
}

/* Large cells more often reach the surface and are open, so a plain mean of the closed ones is too
 * small. In a box of side L, a cell of width w is closed with the chance (1 - w/L)^d, which goes as
 * its volume to the power -w/(L - w). Each is weighted by the inverse of that chance (Miles and
 * Lantuejoul), and the share of the cells that are closed gives w/L. */
static double mean_of_closed(const double *volumes, int count, double share, int dimension) {
    double power = pow(share, -1.0 / dimension) - 1;
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < count; i++) {
        double weight = pow(volumes[i] / volumes[0], power);
        sum += weight * volumes[i];
        weights += weight;
    }
    return sum / weights;
}

/* 0 for a loose point; then `gap` is the mean distance between such points, if there is one. */
static double volume_of(const extrema *extrema, size_t index, double *gap) {
    nearest near = point_tree_search(&extrema->of_samples, array_vector(&extrema->places, index),
                                     MOST_NEAREST);
    double own = extrema->samples[index].mirrored;
    double closed[MOST_NEAREST];
    int count = 0; /* of those */
    mean mirrored = {0};
    mean gaps = {0};
    for (int i = 0; i < near.count; i++) {
        const sample *other = &extrema->samples[near.indices[i]];
        if (is_within_lattice(other) && are_alike(own, other->closed)) {
            return own;
        }
        closed[count] = other->closed;
        count += other->closed > 0 && !other->is_stray;
        include(&mirrored, other->is_stray ? 0 : other->mirrored);
        include(&gaps, other->gap);
    }
    *gap = gaps.sum / fmax(gaps.count, 1);
    if (count == 0) { /* as in a plate of two layers */
        return mirrored.sum / fmax(mirrored.count, 1);
    }
    return mean_of_closed(closed, count, (double)count / near.count, extrema->places.width);
}

static size_t first_of_run(const extrema *extrema, size_t index) {
    return index * extrema->of_points.count / extrema->count;
}

static mpmrt_status take_samples(extrema *extrema, const mpmrt_array *points, errors *errors) {
    extrema->points = points;
    extrema->count = points->count < MOST_SAMPLES ? points->count : MOST_SAMPLES;
    extrema->places =
        (mpmrt_array){MPMRT_DOUBLE, points->width, extrema->count, extrema->coordinates};
    TRY(point_tree_create(points, errors, &extrema->of_points));
    for (size_t i = 0; i < extrema->count; i++) {
        size_t first = first_of_run(extrema, i);
        size_t chosen = first + random_mix(0, i) % (first_of_run(extrema, i + 1) - first);
        vector place = array_vector(points, extrema->of_points.items[chosen].index);
        for (int axis = 0; axis < place.size; axis++) {
            array_set(&extrema->places, i, axis, place.at[axis]);
        }
        extrema->samples[i] = measure(extrema, place);
    }
    return point_tree_create(&extrema->places, errors, &extrema->of_samples);
}

static void share_out(const extrema *extrema, double cell, double lone, cloud_volumes *found) {
    for (size_t i = 0; i < extrema->count; i++) {
        double gap = 0;
        double volume = volume_of(extrema, i, &gap);
        size_t first = first_of_run(extrema, i);
        size_t end = first_of_run(extrema, i + 1);
        if (volume == 0 && gap > 0) {
            volume = fmin(pow(gap, extrema->places.width), cell) / extrema->samples[i].copies;
            found->loose += end - first;
        }
        for (size_t j = first; j < end; j++) {
            found->of_points[extrema->of_points.items[j].index] = volume > 0 ? volume : lone;
        }
    }
}

mpmrt_status cloud_measure(const mpmrt_array *points, double cell, double lone, errors *errors,
                           cloud_volumes *found) {
    *found = (cloud_volumes){calloc(points->count, sizeof(double))};
    extrema *extrema = calloc(1, sizeof *extrema);
    if (!extrema || !found->of_points) {
        free(extrema);
        return OUT_OF_MEMORY(errors);
    }
    mpmrt_status status = take_samples(extrema, points, errors);
    if (!status) {
        mark_strays(extrema, cell);
        share_out(extrema, cell, lone, found);
    }
    point_tree_free(&extrema->of_points);
    point_tree_free(&extrema->of_samples);
    free(extrema);
    return status;
}
