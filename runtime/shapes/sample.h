/* Evaluates a shape at many points at once, since some leaves need the GPU. */
#pragma once

#include "shapes/shape.h"

typedef struct sampler {
    gpu *gpu;
    const shape *shape;
    bool as_solid;    /* open meshes are solid, by winding number; distances may be short */
    bool is_unsigned; /* the caller does not need the sign */
} sampler;

/* Signed distances, negative inside. */
mpmrt_status sample_distances(sampler sampler, const vector *points, size_t count,
                              double *distances);
