/* Powers of two, by which a float scales without rounding. */
#pragma once

#include <math.h>

static inline double power_of_two_above(double x) {
    return exp2(ceil(log2(x)));
}

static inline double power_of_two_below(double x) {
    return exp2(floor(log2(x)));
}
