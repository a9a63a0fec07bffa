/* Clips a box by a plane, for the volume and first moment of what remains. */
#pragma once

#include "base/bounds.h"

static inline double vector_smallest(vector a) {
    return fmin(fmin(a.at[0], a.at[1]), a.at[a.size - 1]);
}

typedef struct fragment {
    double volume;
    vector moment; /* the volume times the centroid */
} fragment;

static inline fragment fragment_add(fragment a, double factor, fragment b) {
    return (fragment){a.volume + factor * b.volume, vector_add_scaled(a.moment, factor, b.moment)};
}

/* The points x at which value + slope . x is negative. */
typedef struct half_space {
    double value;
    vector slope;
} half_space;

static inline double half_space_at(half_space half, vector x) {
    return half.value + vector_dot(half.slope, x);
}

/* The box is centred on the origin. */
fragment whole_box(vector size);
fragment clip_box(vector size, half_space kept);
