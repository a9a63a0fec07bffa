/* A similarity transform from a shape's own coordinates to space, in doubles. */
#pragma once

#include "base/bounds.h"

typedef struct frame {
    vector origin;
    vector axes[3]; /* of unit length; in 2D the third is z */
    double scale;
} frame;

static inline frame frame_at(vector origin) {
    int size = origin.size;
    return (frame){origin, {{{1, 0, 0}, size}, {{0, 1, 0}, size}, {{0, 0, 1}, size}}, 1};
}

/* A frame whose first axis is a unit direction. If that is a coordinate axis, so are the others. */
static inline frame frame_along(vector origin, vector direction) {
    vector helper = fabs(direction.at[2]) < 0.9 ? (vector){{0, 0, 1}} : (vector){{1, 0, 0}};
    vector second = vector_direction(vector_cross(helper, direction));
    second.size = origin.size;
    return (frame){origin, {direction, second, vector_cross(direction, second)}, 1};
}

/* A frame in which the box lies between -1 and 1. Its scale is a power of two, so it rounds
 * nothing. */
static inline frame frame_around(bounds box) {
    frame around = frame_at(bounds_middle(box));
    int exponent = 0;
    frexp(vector_largest(bounds_size(box)), &exponent);
    around.scale = ldexp(0.5, exponent);
    return around;
}

static inline vector frame_rotate(const frame *frame, vector local) {
    vector rotated = {.size = frame->origin.size};
    for (int axis = 0; axis < 3; axis++) {
        rotated = vector_add_scaled(rotated, local.at[axis], frame->axes[axis]);
    }
    return rotated;
}

static inline vector frame_unrotate(const frame *frame, vector direction) {
    return (vector){{vector_dot(direction, frame->axes[0]), vector_dot(direction, frame->axes[1]),
                     vector_dot(direction, frame->axes[2])},
                    frame->origin.size};
}

static inline vector frame_to_space(const frame *frame, vector local) {
    return vector_add_scaled(frame->origin, frame->scale, frame_rotate(frame, local));
}

static inline vector frame_from_space(const frame *frame, vector point) {
    return vector_scale(frame_unrotate(frame, vector_subtract(point, frame->origin)),
                        1 / frame->scale);
}

static inline frame frame_within(const frame *outer, const frame *inner) {
    return (frame){frame_to_space(outer, inner->origin),
                   {frame_rotate(outer, inner->axes[0]), frame_rotate(outer, inner->axes[1]),
                    frame_rotate(outer, inner->axes[2])},
                   outer->scale * inner->scale};
}
