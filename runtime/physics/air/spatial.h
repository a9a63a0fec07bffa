/* Spatial vectors: a rigid body's motion or load, as three linear entries and three angular. */
#pragma once

#include "base/vector.h"

typedef struct spatial {
    double at[6];
} spatial;

/* A symmetric matrix: an inertia, or its inverse. */
typedef struct spatial_matrix {
    spatial rows[6];
} spatial_matrix;

static inline spatial spatial_of(vector v, vector w) {
    return (spatial){{v.at[0], v.at[1], v.at[2], w.at[0], w.at[1], w.at[2]}};
}

static inline vector linear_part(spatial s) {
    return (vector){{s.at[0], s.at[1], s.at[2]}};
}

static inline vector angular_part(spatial s) {
    return (vector){{s.at[3], s.at[4], s.at[5]}};
}

/* The load of a force that acts at the end of an arm. */
static inline spatial load_at(vector arm, vector force) {
    return spatial_of(force, vector_cross(arm, force));
}

static inline spatial spatial_add_scaled(spatial a, double factor, spatial b) {
    for (int k = 0; k < 6; k++) {
        a.at[k] += factor * b.at[k];
    }
    return a;
}

static inline spatial spatial_scale(spatial a, double factor) {
    return spatial_add_scaled((spatial){0}, factor, a);
}

static inline spatial spatial_times(const spatial_matrix *matrix, spatial s) {
    spatial product = {0};
    for (int k = 0; k < 6; k++) {
        product = spatial_add_scaled(product, s.at[k], matrix->rows[k]);
    }
    return product;
}

/* Inverts a positive definite matrix, with zeros for the entries whose bits are in `locks`. */
static inline spatial_matrix spatial_inverse(spatial_matrix matrix, unsigned locks) {
    spatial_matrix inverse = {0};
    for (int k = 0; k < 6; k++) {
        inverse.rows[k].at[k] = !(locks >> k & 1);
    }
    for (int k = 0; k < 6; k++) {
        double factor = locks >> k & 1 ? 0 : 1 / matrix.rows[k].at[k];
        matrix.rows[k] = spatial_scale(matrix.rows[k], factor);
        inverse.rows[k] = spatial_scale(inverse.rows[k], factor);
        for (int row = 0; row < 6; row++) {
            factor = row == k || locks >> row & 1 ? 0 : -matrix.rows[row].at[k];
            matrix.rows[row] = spatial_add_scaled(matrix.rows[row], factor, matrix.rows[k]);
            inverse.rows[row] = spatial_add_scaled(inverse.rows[row], factor, inverse.rows[k]);
        }
    }
    return inverse;
}
