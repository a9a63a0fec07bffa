/* Six numbers of a rigid body, along the axes and then about them: a motion, or a load. */
#pragma once

#include "base/vector.h"

typedef struct six {
    double at[6];
} six;

/* A symmetric matrix: the load of each motion, or its inverse. */
typedef struct six_by_six {
    six rows[6];
} six_by_six;

static inline six six_of(vector along, vector about) {
    return (six){{along.at[0], along.at[1], along.at[2], about.at[0], about.at[1], about.at[2]}};
}

static inline vector six_along(six s) {
    return (vector){{s.at[0], s.at[1], s.at[2]}};
}

static inline vector six_about(six s) {
    return (vector){{s.at[3], s.at[4], s.at[5]}};
}

/* The load of a force that acts at the end of an arm. */
static inline six six_at(vector arm, vector force) {
    return six_of(force, vector_cross(arm, force));
}

static inline six six_add_scaled(six a, double factor, six b) {
    for (int k = 0; k < 6; k++) {
        a.at[k] += factor * b.at[k];
    }
    return a;
}

static inline six six_scale(six a, double factor) {
    return six_add_scaled((six){0}, factor, a);
}

static inline six six_times(const six_by_six *matrix, six s) {
    six product = {0};
    for (int k = 0; k < 6; k++) {
        product = six_add_scaled(product, s.at[k], matrix->rows[k]);
    }
    return product;
}

/* Of a positive matrix, with zeros for the entries whose bits are in `locks`. */
static inline six_by_six six_inverse(six_by_six matrix, unsigned locks) {
    six_by_six inverse = {0};
    for (int k = 0; k < 6; k++) {
        inverse.rows[k].at[k] = !(locks >> k & 1);
    }
    for (int k = 0; k < 6; k++) {
        double factor = locks >> k & 1 ? 0 : 1 / matrix.rows[k].at[k];
        matrix.rows[k] = six_scale(matrix.rows[k], factor);
        inverse.rows[k] = six_scale(inverse.rows[k], factor);
        for (int row = 0; row < 6; row++) {
            factor = row == k || locks >> row & 1 ? 0 : -matrix.rows[row].at[k];
            matrix.rows[row] = six_add_scaled(matrix.rows[row], factor, matrix.rows[k]);
            inverse.rows[row] = six_add_scaled(inverse.rows[row], factor, inverse.rows[k]);
        }
    }
    return inverse;
}
