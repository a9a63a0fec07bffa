/* Dithering, which makes rounding errors cancel over many substeps. */
#pragma once

#include <math.h>
#include <stdint.h>

/* An offset from -1/2 to 1/2. Multiples of the golden ratio cover that range evenly over any run
 * of steps. */
static inline double dither_at(int64_t step) {
    return remainder((double)step * 0.6180339887498949, 1);
}
