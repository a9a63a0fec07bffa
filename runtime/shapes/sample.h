/* Evaluates a shape at many points at once, since some leaves need the GPU. */
#pragma once

#include "shapes/shape.h"

typedef struct sampler {
    gpu *gpu;
    const shape *shape;
    bool as_solid; /* an open mesh has what it winds around as its inside; distances may be short */
    bool is_unsigned; /* the sign is not needed */
} sampler;

/* Signed distances, negative inside. */
mpmrt_status sample_distances(sampler sampler, const vector *points, size_t count,
                              double *distances);

/* Unit gradients by differences over `step`; zero where there is none. */
mpmrt_status sample_normals(sampler sampler, const vector *points, size_t count, double step,
                            vector *normals);
