/* A point stands for its Voronoi cell, which is open at the cloud's surface. There, a lattice point
 * takes the cell that its neighbours and their mirror images leave it, which is exact. A scattered
 * point takes the mean of the closed cells nearby, which also evens out the masses. In a large
 * cloud, only one sample is measured for each node of a k-d tree. */
#include "meshes/spacing.h"

#include <stdlib.h>

#include "meshes/kd_tree.h"
#include "meshes/trimesh.h"

/* ---- Voronoi cells --------------------------------------------------------------------------- */

/* Each face of a cell starts as a large square, and is clipped by the bisectors with the other
 * neighbours and their mirror images. In 2D the cell itself is clipped in that way. */
enum { MOST_CORNERS = 2 * MOST_NEAREST + 4 };

typedef struct face {
    vector corners[MOST_CORNERS];
    int count;
    double reach; /* the greatest squared distance of a corner from the origin */
} face;

static void add_corner(face *face, vector corner) {
    if (face->count < MOST_CORNERS) {
        double square = vector_dot(corner, corner);
        face->corners[face->count++] = corner;
        face->reach = square > face->reach ? square : face->reach;
    }
}

static void begin_square(face *face, vector middle, vector normal, double half_side) {
    vector helper = fabs(normal.at[0]) < 0.5 ? (vector){{1, 0, 0}} : (vector){{0, 1, 0}};
    vector u = vector_scale(vector_direction(vector_cross(normal, helper)), half_side);
    vector v = vector_cross(normal, u);
    face->count = 0;
    face->reach = 0;
    for (int i = 0; i < 4; i++) {
        vector on_side = vector_add_scaled(middle, i == 0 || i == 3 ? -1 : 1, u);
        add_corner(face, vector_add_scaled(on_side, i < 2 ? -1 : 1, v));
    }
}

/* Keeps the part of a face that is nearer to the origin than to the neighbour. */
static void clip(face *face, vector neighbour) {
    double heights[MOST_CORNERS];
    vector corners[MOST_CORNERS];
    int count = face->count;
    bool is_cut = false;
    for (int i = 0; i < count; i++) {
        corners[i] = face->corners[i];
        heights[i] = vector_dot(corners[i], neighbour) - vector_dot(neighbour, neighbour) / 2;
        is_cut |= heights[i] > 0;
    }
    if (!is_cut) {
        return;
    }
    face->count = 0;
    face->reach = 0;
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        if (heights[i] <= 0) {
            add_corner(face, corners[i]);
        }
        if ((heights[i] > 0) != (heights[next] > 0)) {
            double share = heights[i] / (heights[i] - heights[next]);
            vector edge = vector_subtract(corners[next], corners[i]);
            add_corner(face, vector_add_scaled(corners[i], share, edge));
        }
    }
}

/* `own` is the neighbour across the face, or -1. Of coincident neighbours, the first gets the face.
 */
static void clip_by_others(face *face, const vector *neighbours, int count, int own) {
    for (int i = 0; i < count && face->count > 0; i++) {
        double square = vector_dot(neighbours[i], neighbours[i]);
        if (square > 4.001 * face->reach) {
            return;
        }
        vector gap = own < 0 ? neighbours[i] : vector_subtract(neighbours[i], neighbours[own]);
        if (vector_dot(gap, gap) > 1e-14 * square) {
            clip(face, neighbours[i]);
        } else if (i < own) {
            face->count = 0;
        }
    }
}

static bool reaches_out(const face *face, const vector *neighbours, int count) {
    for (int i = 0; i < face->count; i++) {
        vector corner = face->corners[i];
        int j = 0;
        while (j < count && vector_dot(neighbours[j], corner) < vector_dot(corner, corner)) {
            j++;
        }
        if (j == count) {
            return true;
        }
    }
    return false;
}

static double area_of_face(const face *face) {
    double area = 0;
    for (int i = 2; i < face->count; i++) {
        area += vector_length(area_of(face->corners[0], face->corners[i - 1], face->corners[i]));
    }
    return area;
}

/* The volume, or in 2D the area, of the origin's Voronoi cell; 0 if the cell reaches beyond the
 * neighbours. There is at least one, they are sorted nearest first, and none is at the origin. */
static double voronoi_volume(const vector *neighbours, int count) {
    face face;
    double half_side = 2 * vector_length(neighbours[count - 1]);
    if (neighbours[0].size == 2) {
        begin_square(&face, (vector){.size = 3}, (vector){{0, 0, 1}, 3}, half_side);
        clip_by_others(&face, neighbours, count, -1);
        return reaches_out(&face, neighbours, count) ? 0 : area_of_face(&face);
    }
    double volume = 0;
    for (int i = 0; i < count; i++) {
        vector own = neighbours[i];
        begin_square(&face, vector_scale(own, 0.5), vector_direction(own), half_side);
        clip_by_others(&face, neighbours, count, i);
        if (reaches_out(&face, neighbours, count)) {
            return 0;
        }
        volume += area_of_face(&face) * vector_length(own) / 6;
    }
    return volume;
}

/* ---- Clouds ---------------------------------------------------------------------------------- */

enum { MOST_SAMPLES = 4096 };

/* Volumes that differ by less than this fraction belong to one lattice with rounded coordinates. */
static const double ALIKE = 0.005;

/* A cell that is this many times the median belongs to a stray point in a void. */
static const double STRAY = 10;

typedef struct sample {
    double closed, mirrored; /* the cell's volume without and with mirror images; 0 if open */
    double gap;              /* to the nearest distinct point, or 0 */
    double copies;           /* coincident points, which share the cell */
    bool is_stray;
} sample;

typedef struct cloud {
    const mpmrt_array *points;
    size_t count; /* of the samples */
    sample *samples;
    mpmrt_array sample_points;
    kd_tree of_points, of_samples;
} cloud;

static void cloud_free(cloud *cloud) {
    mpmrt_array_free(&cloud->sample_points);
    kd_tree_free(&cloud->of_points);
    kd_tree_free(&cloud->of_samples);
}

static sample measure(const cloud *cloud, vector point) {
    nearest near = kd_tree_search(&cloud->of_points, point, MOST_NEAREST / (4 - point.size));
    vector neighbours[MOST_NEAREST];
    vector mirrored[2 * MOST_NEAREST];
    int count = 0;
    for (int i = 0; i < near.count; i++) {
        vector offset = vector_subtract(array_vector(cloud->points, near.indices[i]), point);
        neighbours[count] = mirrored[count + count] = offset;
        mirrored[count + count + 1] = vector_scale(offset, -1);
        count += vector_length(offset) > 0;
    }
    double copies = fmax(near.count - count, 1);
    if (count == 0) {
        return (sample){.copies = copies};
    }
    return (sample){voronoi_volume(neighbours, count) / copies,
                    voronoi_volume(mirrored, 2 * count) / copies, vector_length(neighbours[0]),
                    copies};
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

static void mark_strays(cloud *cloud, double cell) {
    double sorted[MOST_SAMPLES] = {0};
    size_t count = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        const sample *self = &cloud->samples[i];
        sorted[count] = self->closed > 0 ? self->closed : self->mirrored;
        count += sorted[count] > 0;
    }
    qsort(sorted, count, sizeof *sorted, compare);
    double most = fmax(cell, STRAY * sorted[count / 2]);
    for (sample *self = cloud->samples; self < cloud->samples + cloud->count; self++) {
        self->is_stray = !is_within_lattice(self) && fmax(self->closed, self->mirrored) > most;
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

/* Returns 0 for a point that fills no volume. `gap` is then the mean distance between the points
 * nearby, if there is one. */
static double volume_of(const cloud *cloud, size_t index, double *gap) {
    nearest near = kd_tree_search(&cloud->of_samples, array_vector(&cloud->sample_points, index),
                                  MOST_NEAREST);
    double self = cloud->samples[index].mirrored;
    double closed[MOST_NEAREST];
    int count = 0; /* of closed cells */
    mean mirrored = {0};
    mean gaps = {0};
    for (int i = 0; i < near.count; i++) {
        const sample *other = &cloud->samples[near.indices[i]];
        if (is_within_lattice(other) && are_alike(self, other->closed)) {
            return self;
        }
        closed[count] = other->closed;
        count += other->closed > 0 && !other->is_stray;
        include(&mirrored, other->is_stray ? 0 : other->mirrored);
        include(&gaps, other->gap);
    }
    *gap = gaps.sum / fmax(gaps.count, 1);
    if (count == 0) { /* for example, a plate of two layers */
        return mirrored.sum / fmax(mirrored.count, 1);
    }
    return mean_of_closed(closed, count, (double)count / near.count, cloud->sample_points.width);
}

static size_t first_of_run(const cloud *cloud, size_t index) {
    return index * cloud->of_points.count / cloud->count;
}

static mpmrt_status take_samples(cloud *cloud, errors *errors) {
    const mpmrt_array *points = cloud->points;
    TRY(array_allocate(&cloud->sample_points, errors));
    TRY(kd_tree_create(points, errors, &cloud->of_points));
    for (size_t i = 0; i < cloud->count; i++) {
        size_t first = first_of_run(cloud, i);
        size_t chosen = first + random_mix(0, i) % (first_of_run(cloud, i + 1) - first);
        vector point = array_vector(points, cloud->of_points.items[chosen].index);
        for (int axis = 0; axis < point.size; axis++) {
            array_set(&cloud->sample_points, i, axis, point.at[axis]);
        }
        cloud->samples[i] = measure(cloud, point);
    }
    return kd_tree_create(&cloud->sample_points, errors, &cloud->of_samples);
}

mpmrt_status cloud_measure(const mpmrt_array *points, double cell, double lone, errors *errors,
                           double *volumes, size_t *loose) {
    size_t count = points->count < MOST_SAMPLES ? points->count : MOST_SAMPLES;
    SCRATCH(sample, samples, count, errors);
    SCOPED(cloud_free) cloud cloud = {points, count, samples, {MPMRT_DOUBLE, points->width, count}};
    TRY(take_samples(&cloud, errors));
    mark_strays(&cloud, cell);
    *loose = 0;
    for (size_t i = 0; i < count; i++) {
        double gap = 0;
        double volume = volume_of(&cloud, i, &gap);
        size_t first = first_of_run(&cloud, i);
        size_t end = first_of_run(&cloud, i + 1);
        if (volume == 0 && gap > 0) {
            volume = fmin(pow(gap, points->width), cell) / samples[i].copies;
            *loose += end - first;
        }
        for (size_t j = first; j < end; j++) {
            volumes[cloud.of_points.items[j].index] = volume > 0 ? volume : lone;
        }
    }
    return MPMRT_OK;
}
