/* Limits on the size of input. docs/limits.md lists them, with the limits that shaders set. */
#pragma once

#include "base/error.h"

enum {
    MAX_PARTICLES = 1 << 29,
    MAX_TRIANGLES = 10000000,
    MAX_POINTS = 3 * MAX_TRIANGLES, /* STL repeats each vertex for each triangle */
    MAX_HEIGHTS = MAX_TRIANGLES / 2,
    MAX_FACE_CORNERS = 20000, /* the time to triangulate a face is quadratic in this */
    MAX_SHAPE_PARTS = 4096,
    MAX_RAYS = 1 << 22, /* cast across an emitter */
    MAX_GLSL_BYTES = 1 << 20,
};

#define MAX_FILE_BYTES 0x1p32

/* Refuses a count above `limit`, with the message "<what> has <count> <things>, and ...". */
static inline mpmrt_status check_limit(errors *errors, const char *what, double count,
                                       const char *things, double limit) {
    return count <= limit ? MPMRT_OK
                          : REFUSE(errors, "%s has %.0f %s, and the limit is %.0f", what, count,
                                   things, limit);
}
