/* A shape that is given by a user's signed distance function in GLSL, within a box. */
#pragma once

#include "gpu/code.h"
#include "gpu/kernel.h"
#include "gpu/quad.h"
#include "shapes/shape.h"

typedef struct sdf {
    shape_data data;
    bounds box;
    code code; /* its names end in `tag`, which is a hash of the text */
    char tag[32];
    kernel *query;
} sdf;

shape_constructor sdf_create;

static inline const sdf *sdf_of(const shape *leaf) {
    return (const sdf *)leaf->data;
}

/* Replaces each point, in the shape's own frame, with its distance. */
mpmrt_status sdf_query(const sdf *sdf, quad *points, size_t count);
