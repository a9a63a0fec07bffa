/* Sums and extremes on the GPU, in double precision and in a fixed order. */
#pragma once

#include "gpu/buffer.h"

typedef enum reduction { REDUCE_SUM, REDUCE_MIN, REDUCE_MAX } reduction;

/* Gives a result for each column. `shape` has the rows' scalar, width and count, which is not 0. */
mpmrt_status reduce(const buffer *values, mpmrt_array shape, reduction reduction, double *results);

/* The reduction's number in numerics/folding.glsl. */
static inline int folding_for(reduction reduction) {
    return (reduction == REDUCE_MAX) - (reduction == REDUCE_MIN);
}
