/* A shape that a user's GLSL gives, within a box. */
#pragma once

#include "gpu/code.h"
#include "gpu/kernel.h"
#include "gpu/quad.h"
#include "shapes/shape.h"

typedef struct sdf {
    shape_data data;
    bounds box;
    code code; /* with the tag on its names, which follows from the text */
    char tag[32];
    kernel *query;
} sdf;

mpmrt_status sdf_create(workshop workshop, const mpmrt_entry *settings, shape **created);

static inline const sdf *sdf_of(const shape *leaf) {
    return (const sdf *)leaf->data;
}

/* These two work in the shape's own frame. The first replaces each point with its distance. */
mpmrt_status sdf_query(const sdf *sdf, quad *points, size_t count);
double sdf_reach(const shape *leaf, vector direction);
