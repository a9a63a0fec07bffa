/* Axis-aligned bounding boxes. */
#pragma once

#include "base/vector.h"

static inline vector bounds_middle(bounds box) {
    return vector_scale(vector_add_scaled(box.min, 1, box.max), 0.5);
}

static inline vector bounds_size(bounds box) {
    return vector_subtract(box.max, box.min);
}

static inline bounds bounds_grown(bounds box, double margin) {
    for (int axis = 0; axis < box.min.size; axis++) {
        box.min.at[axis] -= margin;
        box.max.at[axis] += margin;
    }
    return box;
}

static inline bounds bounds_union(bounds a, bounds b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min.at[axis] = fmin(a.min.at[axis], b.min.at[axis]);
        a.max.at[axis] = fmax(a.max.at[axis], b.max.at[axis]);
    }
    return a;
}

static inline bounds bounds_overlap(bounds a, bounds b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min.at[axis] = fmax(a.min.at[axis], b.min.at[axis]);
        a.max.at[axis] = fmin(a.max.at[axis], b.max.at[axis]);
    }
    return a;
}

/* A point on the box's surface counts as inside. */
static inline bool bounds_contain(bounds box, vector point) {
    for (int axis = 0; axis < box.min.size; axis++) {
        if (!(point.at[axis] >= box.min.at[axis] && point.at[axis] <= box.max.at[axis])) {
            return false;
        }
    }
    return true;
}

static inline bool bounds_are_empty(bounds box) {
    return vector_largest(vector_subtract(box.min, box.max)) > 0;
}

static inline bool bounds_are_finite(bounds box) {
    return isfinite(vector_largest(bounds_size(box)));
}

/* The empty box from which a union starts. */
static inline bounds bounds_of_nothing(int size) {
    return (bounds){{{INFINITY, INFINITY, INFINITY}, size},
                    {{-INFINITY, -INFINITY, -INFINITY}, size}};
}

/* Grows a box to hold a point. Whole meshes pass through here, so it avoids fmin and fmax. */
static inline void bounds_include(bounds *box, vector point) {
    for (int axis = 0; axis < 3; axis++) {
        box->min.at[axis] = point.at[axis] < box->min.at[axis] ? point.at[axis] : box->min.at[axis];
        box->max.at[axis] = point.at[axis] > box->max.at[axis] ? point.at[axis] : box->max.at[axis];
    }
}
