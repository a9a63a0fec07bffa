/* The affine transforms of glTF's nodes. They are composed in doubles, which cglm lacks: a node may
 * be at survey coordinates, where floats are half a metre apart, and its parent may rotate that. */
#pragma once

#include <cglm/mat3.h>

#include "base/vector.h"

typedef struct transform {
    vector axes[3], origin;
} transform;

/* From a 4 by 4 matrix that is stored by columns. */
static inline transform transform_of_matrix(const double m[16]) {
    return (transform){{{{m[0], m[1], m[2]}, 3}, {{m[4], m[5], m[6]}, 3}, {{m[8], m[9], m[10]}, 3}},
                       {{m[12], m[13], m[14]}, 3}};
}

/* Scales, then rotates by the quaternion x, y, z, w, and then translates. */
static inline transform transform_of(const double translation[3], const double rotation[4],
                                     const double scale[3]) {
    transform made = {.origin = {{translation[0], translation[1], translation[2]}, 3}};
    vector axis = {{rotation[0], rotation[1], rotation[2]}, 3};
    double square = vector_dot(axis, axis) + rotation[3] * rotation[3];
    double factor = square > 0 ? 2 / square : 0; /* some exporters write zeros for no rotation */
    for (int i = 0; i < 3; i++) {
        vector local = {.size = 3};
        local.at[i] = scale[i];
        vector across = vector_scale(vector_cross(axis, local), factor);
        made.axes[i] = vector_add_scaled(local, rotation[3], across);
        made.axes[i] = vector_add_scaled(made.axes[i], 1, vector_cross(axis, across));
    }
    return made;
}

static inline vector transform_direction(const transform *by, vector local) {
    vector sum = {.size = 3};
    for (int i = 0; i < 3; i++) {
        sum = vector_add_scaled(sum, local.at[i], by->axes[i]);
    }
    return sum;
}

static inline transform transform_compose(const transform *outer, const transform *inner) {
    return (transform){
        {transform_direction(outer, inner->axes[0]), transform_direction(outer, inner->axes[1]),
         transform_direction(outer, inner->axes[2])},
        vector_add_scaled(outer->origin, 1, transform_direction(outer, inner->origin))};
}

/* A transform that is ready for vertices. glTF's vertices are floats, so they are rotated and
 * scaled in floats, and only the translation needs doubles. */
typedef struct placement {
    mat3 linear;
    vector origin;
} placement;

static inline placement placement_of(const transform *by) {
    placement made = {.origin = by->origin};
    for (int i = 0; i < 9; i++) {
        made.linear[i / 3][i % 3] = (float)by->axes[i / 3].at[i % 3];
    }
    return made;
}

static inline vector placement_apply(placement *by, vector vertex) {
    vec3 v = {(float)vertex.at[0], (float)vertex.at[1], (float)vertex.at[2]};
    glm_mat3_mulv(by->linear, v, v);
    return vector_add_scaled(by->origin, 1, (vector){{v[0], v[1], v[2]}, 3});
}
