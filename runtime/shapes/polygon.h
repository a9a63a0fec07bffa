/* A closed outline in 2D. Where it crosses itself, all that it winds around is inside. */
#pragma once

#include "shapes/shape.h"

typedef struct polygon {
    shape_data data;
    size_t count;
    vector corners[]; /* anticlockwise, and no two in a row the same */
} polygon;

mpmrt_status polygon_create(workshop workshop, const mpmrt_entry *settings, shape **created);

/* From rows of two finite numbers. */
mpmrt_status polygon_from(const mpmrt_array *points, errors *errors, shape **created);

/* These two work in the shape's own frame. */
double polygon_distance(const shape *shape, vector point);
double polygon_reach(const shape *shape, vector direction);
