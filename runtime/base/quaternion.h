/* A rotation, as a quaternion of unit length. */
#pragma once

#include "base/vector.h"

typedef struct quaternion {
    double at[4]; /* x, y, z, w */
} quaternion;

static inline quaternion quaternion_about_z(double radians) {
    return (quaternion){{0, 0, sin(radians / 2), cos(radians / 2)}};
}

/* The vector part, which is not of unit length. */
static inline vector quaternion_axis(quaternion q) {
    return (vector){{q.at[0], q.at[1], q.at[2]}, 3};
}

static inline quaternion quaternion_inverse(quaternion q) {
    return (quaternion){{-q.at[0], -q.at[1], -q.at[2], q.at[3]}};
}

static inline vector quaternion_turn(quaternion q, vector v) {
    vector across = vector_cross(quaternion_axis(q), v);
    v = vector_add_scaled(v, 2 * q.at[3], across);
    return vector_add_scaled(v, 2, vector_cross(quaternion_axis(q), across));
}

/* The shortest rotation from `from` to `to`, as its axis times its angle in radians. */
static inline vector quaternion_between(quaternion from, quaternion to) {
    vector a = quaternion_axis(from);
    vector b = quaternion_axis(to);
    vector axis = vector_add_scaled(vector_cross(a, b), from.at[3], b);
    axis = vector_add_scaled(axis, -to.at[3], a);
    double w = from.at[3] * to.at[3] + vector_dot(a, b);
    double sine = vector_length(axis);
    return vector_scale(axis, sine > 0 ? copysign(2 * atan2(sine, fabs(w)) / sine, w) : 0);
}

/* `q` followed by a rotation about `angle`, whose length is in radians. */
static inline quaternion quaternion_turned(quaternion q, vector angle) {
    double size = vector_length(angle);
    if (size == 0) {
        return q;
    }
    vector axis = vector_scale(angle, sin(size / 2) / size);
    vector q_axis = quaternion_axis(q);
    vector v = vector_add_scaled(vector_cross(axis, q_axis), cos(size / 2), q_axis);
    v = vector_add_scaled(v, q.at[3], axis);
    double w = cos(size / 2) * q.at[3] - vector_dot(axis, q_axis);
    double length = hypot(vector_length(v), w);
    return (quaternion){{v.at[0] / length, v.at[1] / length, v.at[2] / length, w / length}};
}
