/* Compiles a shape into GLSL, which depends only on the shape's structure, and the numbers that the
 * GLSL reads. shapes/leaves.glsl has the functions that it calls. */
#pragma once

#include "base/dynarray.h"
#include "base/text.h"
#include "gpu/quad.h"
#include "meshes/bake.h"
#include "shapes/shape.h"

typedef struct encoding {
    errors *errors;
    vector origin;
    double dx;

    /* Gives the quad at which a leaf's field begins. Leaves with the same data and settings
     * can share a field. */
    mpmrt_status (*place_field)(void *user, const shape *leaf, bake_settings settings,
                                size_t *first);
    /* Adds GLSL that a leaf calls, to go before the shape's function. */
    mpmrt_status (*define)(void *user, const char *glsl);
    void *user;

    text glsl; /* the body of vec4 f(uint at, vecd x), for numbers that begin at quad `at` */
    dynarray quads;
    dynarray extras; /* polygons' corners, which go last since their number is not structure */
    int values;      /* the GLSL variables so far */
} encoding;

/* Free the encoding whatever this returns. */
mpmrt_status encode_shape(const shape *shape, encoding *encoding);
void encoding_free(encoding *encoding);

/* Makes a leaf's distance field, in the leaf's own frame. A mesh or a point cloud is baked, while a
 * terrain or a polygon only hands over its tree. */
mpmrt_status leaf_field(gpu *gpu, const shape *leaf, bake_settings settings, dynarray *quads);
