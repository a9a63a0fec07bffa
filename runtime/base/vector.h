/* A vector of 2 or 3 doubles. Components past `size` are zero, so 2D can use 3D formulas. */
#pragma once

#include <math.h>

#include "base/error.h"

typedef struct vector {
    double at[3];
    int size;
} vector;

static inline vector vector_add_scaled(vector a, double factor, vector b) {
    for (int i = 0; i < 3; i++) {
        a.at[i] += factor * b.at[i];
    }
    return a;
}

static inline vector vector_subtract(vector a, vector b) {
    return vector_add_scaled(a, -1, b);
}

static inline vector vector_scale(vector a, double factor) {
    return vector_add_scaled((vector){.size = a.size}, factor, a);
}

static inline double vector_dot(vector a, vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline vector vector_cross(vector a, vector b) {
    return (vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]},
                    3};
}

static inline double vector_length(vector a) {
    return sqrt(vector_dot(a, a));
}

/* The unit vector along `v`, or zero if `v` is zero. */
static inline vector vector_direction(vector v) {
    double length = vector_length(v);
    return vector_scale(v, length > 0 ? 1 / length : 0);
}

static inline double vector_largest(vector a) {
    return fmax(fmax(a.at[0], a.at[1]), a.at[a.size - 1]);
}

/* The axis of the largest of all three components. A tie goes to the first. */
static inline int vector_largest_axis(vector v) {
    int axis = v.at[1] > v.at[0];
    return v.at[2] > v.at[axis] ? 2 : axis;
}

static inline bool vector_equal(vector a, vector b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2];
}

typedef struct bounds {
    vector min, max;
} bounds;

static inline mpmrt_status bounds_check(bounds box, errors *errors, const char *name) {
    for (int axis = 0; axis < box.min.size; axis++) {
        if (box.min.at[axis] >= box.max.at[axis]) {
            return REFUSE(errors, "%s is inside out or flat: along %c, min is %g and max is %g",
                          name, "xyz"[axis], box.min.at[axis], box.max.at[axis]);
        }
    }
    return MPMRT_OK;
}
