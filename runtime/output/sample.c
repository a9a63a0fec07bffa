#include "output/sample.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/scratch.h"
#include "output/shared.h"
#include "particles/origins.h"

/* A thread may loop over each target and each of its numbers, and llvmpipe ends loops at 65,535. */
enum { MOST_ITERATIONS = 48000 };

enum { POINT_WORDS = 7, MOST_BINS = 8, LEAST_HASHES = 2048 };

sample_space sample_space_for(world *world, const char *name) {
    return (sample_space){world_buffer(world, name), world_buffer(world, name)};
}

void sample_space_free(sample_space *space) {
    buffer_release(&space->table);
    buffer_release(&space->sums);
    free(space->uploaded);
    space->uploaded = NULL;
}

static size_t targets_per_run(const field_list *list, size_t left) {
    size_t most = MOST_ITERATIONS / ((size_t)list->width + 4);
    return left < most ? left : most;
}

/* A power of two that leaves most of a table empty. */
static size_t hashes_for(size_t targets) {
    size_t hashes = LEAST_HASHES;
    while (hashes < targets * MOST_BINS) {
        hashes *= 2;
    }
    return hashes;
}

/* Gives sample.comp or follow.comp, which measure one number more than the list has.  */
static mpmrt_status find_kernel(field_list *list, const char *path, kernel **found) {
    SCOPED(text_free) text defines = {0};
    field_list_write_defines(list, list->width + 1, &defines);
    text_add(&defines, "#define PUT_VALUES");
    for (int i = 0, at = 0; i < list->count; i++) {
        text_add(&defines, " put_value(%d, ", at);
        field_list_write_value(list, i, &defines);
        text_add(&defines, ");");
        at += field_shape(list->world, list->fields[i], 0).width;
    }
    text_add(&defines, "\n");
    TRY(text_check(&defines, list->world->errors));
    TRY(field_list_prepare(list));
    TRY(world_kernel(list->world, path, defines.chars, found));
    field_list_bind(list, *found);
    return MPMRT_OK;
}

static mpmrt_status upload(sample_space *space, const uint32_t *table, size_t words) {
    size_t bytes = words * sizeof *table;
    if (space->uploaded && space->words == words && memcmp(space->uploaded, table, bytes) == 0) {
        return MPMRT_OK;
    }
    free(space->uploaded);
    space->uploaded = NULL;
    TRY(buffer_reserve(&space->table, bytes));
    buffer_write(&space->table, 0, bytes, table);
    space->uploaded = malloc(bytes);
    if (!space->uploaded) {
        return OUT_OF_MEMORY(space->table.gpu->errors);
    }
    memcpy(space->uploaded, table, bytes);
    space->words = words;
    return MPMRT_OK;
}

/* Gives the kernel the table, and that many bytes of zeros to fill. */
static mpmrt_status bind_space(sample_space *space, kernel *kernel, const uint32_t *table,
                               size_t words, size_t bytes) {
    TRY(upload(space, table, words));
    TRY(buffer_reserve(&space->sums, bytes));
    buffer_fill(&space->sums, 0, bytes, 0);
    kernel_bind(kernel, "sample_table", &space->table);
    kernel_bind(kernel, "sample_sums", &space->sums);
    return MPMRT_OK;
}

/* ---- Points ---------------------------------------------------------------------------------- */

/* The cells of a periodic axis, or 0. */
static double lap_of(const world *world, int axis) {
    return world->settings.lattice.period[axis] * world->settings.lattice.block;
}

bool sample_reaches(const world *world, vector point) {
    const bounds *domain = &world->settings.domain;
    bool reaches = true;
    for (int axis = 0; axis < point.size; axis++) {
        double x = point.at[axis];
        double rounding = 1e-6 * world->settings.dx + 4 * DBL_EPSILON * fabs(x);
        reaches &= lap_of(world, axis) > 0 ? isfinite(x / world->settings.dx)
                                           : x >= domain->min.at[axis] - rounding &&
                                                 x <= domain->max.at[axis] + rounding;
    }
    return reaches;
}

/* A point on the lattice, and the hashes of the bins whose particles can reach it. */
typedef struct placed {
    int32_t cell[3], fraction[3];
    uint32_t hashes[MOST_BINS];
    int hash_count;
} placed;

static double wrap(double cells, double lap) {
    return lap > 0 ? fmod(fmod(cells, lap) + lap, lap) : fmax(cells, 0);
}

static placed place(const world *world, vector point, uint32_t hash_mask) {
    static const double REACH = 1.5; /* of the quadratic spline, in cells */
    static const uint32_t strides[] = {1, BIN_STRIDE_Y, BIN_STRIDE_Z};
    placed made = {0};
    uint32_t ends[3][2] = {0};
    if (!sample_reaches(world, point)) {
        return made;
    }
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        double lap = lap_of(world, axis);
        double x =
            wrap((point.at[axis] - world->settings.domain.min.at[axis]) / world->settings.dx, lap);
        made.cell[axis] = (int32_t)x;
        made.fraction[axis] = (int32_t)rint(ldexp(x - floor(x), FRACTION_BITS));
        ends[axis][0] = strides[axis] * ((uint32_t)wrap(x - REACH, lap) / BIN_CELLS);
        ends[axis][1] = strides[axis] * ((uint32_t)wrap(x + REACH, lap) / BIN_CELLS);
    }
    for (int corner = 0; corner < MOST_BINS; corner++) {
        uint32_t hash = ends[0][corner & 1] + ends[1][corner >> 1 & 1] + ends[2][corner >> 2];
        int same = 0;
        made.hashes[made.hash_count] = hash & hash_mask;
        while (made.hashes[same] != (hash & hash_mask)) {
            same++;
        }
        made.hash_count += same == made.hash_count;
    }
    return made;
}

/* Lays out sample.comp's table. The points begin at the word `first_point`. */
static void fill_table(const placed *points, size_t count, size_t hashes, size_t first_point,
                       uint32_t *table) {
    table[0] = (uint32_t)hashes + 1;
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < points[i].hash_count; k++) {
            table[points[i].hashes[k]]++;
        }
    }
    for (size_t hash = 1; hash <= hashes; hash++) {
        table[hash] += table[hash - 1]; /* the list's end, from which it is filled backwards */
    }
    for (size_t i = 0; i < count; i++) {
        size_t at = first_point + i * POINT_WORDS;
        memcpy(&table[at], points[i].cell, sizeof points[i].cell);
        memcpy(&table[at + 3], points[i].fraction, sizeof points[i].fraction);
        table[at + 6] = (uint32_t)i;
        for (int k = 0; k < points[i].hash_count; k++) {
            table[--table[points[i].hashes[k]]] = (uint32_t)at;
        }
    }
}

static double value_of(const sample_sum *sum) {
    int exponent = (int)(sum->top >> 23) - 127;
    return exponent == 128 ? NAN : ldexp((double)sum->units, exponent - TERM_BITS);
}

/* A field of floats is rounded to them, so that a uniform field comes back exactly. */
static void take_means(const field_list *list, const sample_sum *sums, double *row) {
    const sample_sum *weight = &sums[list->width];
    for (int i = 0; i < list->count; i++) {
        mpmrt_array shape = field_shape(list->world, list->fields[i], 0);
        for (int k = 0; k < shape.width; k++, sums++) {
            double mean = weight->is_near ? value_of(sums) / value_of(weight) : NAN;
            mean += list->fields[i] == FIELD_POSITION ? list->world->settings.domain.min.at[k] : 0;
            *row++ = shape.scalar == MPMRT_FLOAT ? (float)mean : mean;
        }
    }
}

static mpmrt_status sample_run(const field_list *list, sample_space *space, kernel *kernel,
                               const vector *points, size_t count, double *rows) {
    world *world = list->world;
    size_t width = (size_t)list->width;
    size_t hashes = hashes_for(count);
    size_t first_point = hashes + 1 + count * MOST_BINS;
    size_t words = first_point + count * POINT_WORDS;
    SCRATCH(placed, places, count, world->errors);
    SCRATCH(uint32_t, table, words, world->errors);
    SCRATCH(sample_sum, sums, count * (width + 1), world->errors);
    for (size_t i = 0; i < count; i++) {
        places[i] = place(world, points[i], (uint32_t)hashes - 1);
    }
    fill_table(places, count, hashes, first_point, table);
    if (kernel) {
        size_t bytes = count * (width + 1) * sizeof *sums;
        TRY(bind_space(space, kernel, table, words, bytes));
        kernel_set(kernel, "hash_mask", (double)hashes - 1);
        for (int adding = 0; adding <= 1; adding++) {
            kernel_set(kernel, "adding", adding);
            kernel_run(kernel, world->particles.count);
        }
        buffer_read(&space->sums, 0, bytes, sums);
    }
    for (size_t i = 0; i < count; i++) {
        take_means(list, &sums[i * (width + 1)], &rows[i * width]);
    }
    return MPMRT_OK;
}

mpmrt_status sample_at_points(field_list *list, sample_space *space, const vector *points,
                              size_t count, double *rows) {
    world *world = list->world;
    kernel *kernel = NULL;
    for (int i = 0; i < list->count; i++) {
        if (field_shape(world, list->fields[i], 0).scalar == MPMRT_UINT) {
            return REFUSE(world->errors, "%s is a whole number, which has no smooth value",
                          field_public_name(world, (int)list->fields[i]));
        }
    }
    list->has_own_pressure = true; /* the mean smooths it */
    TRY(world->particles.count > 0 ? find_kernel(list, "output/sample.comp", &kernel) : MPMRT_OK);
    for (size_t done = 0, run = 0; done < count; done += run) {
        run = targets_per_run(list, count - done);
        TRY(sample_run(list, space, kernel, points + done, run, rows + done * (size_t)list->width));
    }
    return gpu_check(world->gpu);
}

mpmrt_status sample_field(world *world, const char *name, mpmrt_value points, mpmrt_array *rows) {
    static const param expected = {"points", PARAM_VALUE, .meaning = "a point, or a list of points",
                                   .kinds = KIND(ARRAY)};
    errors *errors = world->errors;
    field_name field = FIELD_ID;
    SCOPED(field_list_free) field_list list = {world};
    SCOPED(sample_space_free) sample_space space = sample_space_for(world, "scratch");
    TRY(field_find(world, name, &field));
    TRY(field_list_add(&list, field));
    TRY(param_store(&expected, errors, points, &(int){0}, &points));
    mpmrt_array shape = {MPMRT_DOUBLE, world->settings.dimension, 1};
    mpmrt_array given = array_shaped_like(&points.array, &shape);
    shape.count = given.count;
    TRY(given.count > 0 ? array_check(&given, &shape, errors, "points") : MPMRT_OK);
    SCRATCH(vector, places, given.count, errors);
    SCRATCH(double, values, given.count *(size_t)list.width, errors);
    for (size_t i = 0; i < given.count; i++) {
        places[i] = array_vector(&given, i);
    }
    TRY(sample_at_points(&list, &space, places, given.count, values));
    *rows = field_shape(world, field, given.count);
    TRY(array_allocate(rows, errors));
    for (size_t i = 0; i < given.count * (size_t)list.width; i++) {
        array_set(rows, i / (size_t)list.width, (int)(i % (size_t)list.width), values[i]);
    }
    return MPMRT_OK;
}

/* ---- Particles ------------------------------------------------------------------------------- */

/* Turns the positions that were measured in place of displacements into those. */
static void subtract_origin(const field_list *list, uint32_t id, double *row) {
    const world *world = list->world;
    const origin *origin = origins_find(world, id);
    for (int i = 0; i < list->count; i++) {
        int width = field_shape(world, list->fields[i], 0).width;
        for (int k = 0; list->fields[i] == FIELD_DISPLACEMENT && k < width; k++) {
            row[k] = origin ? displacement_along(world, origin, k, row[k]) : NAN;
        }
        row += width;
    }
}

/* The entry of follow.comp's table that has an id, or else the empty one where it belongs. */
static uint32_t *entry_for(uint32_t *table, size_t hashes, uint32_t id) {
    size_t slot = id % hashes;
    while (table[2 * slot] != 0 && table[2 * slot] != id) {
        slot = (slot + 1) % hashes;
    }
    return &table[2 * slot];
}

static mpmrt_status follow_run(const field_list *list, sample_space *space, kernel *kernel,
                               const uint32_t *ids, size_t count, double *rows, bool *found) {
    world *world = list->world;
    size_t width = (size_t)list->width;
    size_t hashes = hashes_for(count);
    SCRATCH(uint32_t, table, 2 * hashes, world->errors);
    SCRATCH(double, results, count *(width + 1), world->errors);
    for (size_t i = 0; i < count; i++) {
        memcpy(entry_for(table, hashes, ids[i]), (uint32_t[]){ids[i], (uint32_t)i},
               2 * sizeof *table);
    }
    if (kernel) {
        size_t bytes = count * (width + 1) * sizeof *results;
        TRY(bind_space(space, kernel, table, 2 * hashes, bytes));
        kernel_set(kernel, "hash_mask", (double)hashes - 1);
        kernel_run(kernel, world->particles.count);
        buffer_read(&space->sums, 0, bytes, results);
    }
    for (size_t i = 0; i < count; i++) {
        const double *result = &results[entry_for(table, hashes, ids[i])[1] * (width + 1)];
        memcpy(&rows[i * width], result, width * sizeof *rows);
        subtract_origin(list, ids[i], &rows[i * width]);
        found[i] = result[width] != 0;
    }
    return MPMRT_OK;
}

mpmrt_status sample_particles(field_list *list, sample_space *space, const uint32_t *ids,
                              size_t count, double *rows, bool *found) {
    world *world = list->world;
    kernel *kernel = NULL;
    SCOPED(field_list_free) field_list on_gpu = *list;
    for (int i = 0; i < list->count; i++) {
        on_gpu.fields[i] = list->fields[i] == FIELD_DISPLACEMENT ? FIELD_POSITION : list->fields[i];
    }
    TRY(world->particles.count > 0 ? find_kernel(&on_gpu, "output/follow.comp", &kernel)
                                   : MPMRT_OK);
    for (size_t done = 0, run = 0; done < count; done += run) {
        run = targets_per_run(list, count - done);
        TRY(follow_run(list, space, kernel, ids + done, run, rows + done * (size_t)list->width,
                       found + done));
    }
    return gpu_check(world->gpu);
}
