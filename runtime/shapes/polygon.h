/* A closed outline in 2D. If it crosses itself, the nonzero winding rule decides what is inside. */
#pragma once

#include "meshes/outline.h"
#include "shapes/shape.h"

typedef struct polygon {
    shape_data data;
    outline outline;
    size_t count;
    vector corners[]; /* anticlockwise, and no two in a row the same */
} polygon;

shape_constructor polygon_create;

/* `points` has rows of two finite numbers. */
mpmrt_status polygon_from(const mpmrt_array *points, errors *errors, shape **created);
