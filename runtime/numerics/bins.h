/* Sorts points into bins, for a search of their neighbours. numerics/bins.glsl visits them. */
#pragma once

#include "numerics/scan.h"

/* The layout of the bins, in the points' fixed-point units. No point is below the origin. */
typedef struct bin_frame {
    double origin[3], width[3];
    double span[3]; /* the bins along each axis, after which the table wraps around */
    double lap[3];  /* the length of a periodic axis, or 0 */
    double unit;    /* the length of one fixed-point unit */
} bin_frame;

typedef struct bins {
    int dimension;
    bin_frame frame;
    size_t count;   /* of the sorted points */
    buffer given;   /* an ivec4 for each point, with its id in w, or 0 to leave it out */
    buffer points;  /* the given points, sorted by bin and then by id */
    buffer origins; /* each sorted point's index in `given` */
    buffer starts, scratch;
    kernel *kernels[4];
    scanner scanner;
} bins;

void bins_init(bins *bins, gpu *gpu, memory_account *account, int dimension);
void bins_free(bins *bins);

/* Starts to compile what a sort will need. */
void bins_request_kernels(const bins *bins);

/* Makes room for that many given points. */
mpmrt_status bins_reserve(bins *bins, size_t count);

/* Sorts `given` points, of which `kept` have an id. */
mpmrt_status bins_sort(bins *bins, bin_frame frame, size_t given, size_t kept);

/* The same in steps. Between the two, the caller's pass gives the points, and counts them as
 * numerics/binning.glsl does. */
mpmrt_status bins_clear(bins *bins, bin_frame frame, size_t kept);
mpmrt_status bins_order(bins *bins, size_t given);

/* The number of bins. */
size_t bins_table_size(const bins *bins);

void bins_bind(const bins *bins, kernel *kernel);
