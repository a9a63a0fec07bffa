/* Turns a shape into GLSL, which depends only on its structure, and the numbers that this reads.
 * shapes/leaves.glsl is the other side. */
#pragma once

#include "base/dynarray.h"
#include "base/text.h"
#include "gpu/quad.h"
#include "shapes/field.h"

typedef struct encoding {
    errors *errors;
    vector origin;
    double dx;

    /* Gives the quad at which a leaf's baked field begins. */
    mpmrt_status (*place_field)(void *user, const shape *leaf, recipe recipe, size_t *first);
    /* Has the GLSL that a leaf calls put before the function. */
    mpmrt_status (*define)(void *user, const char *glsl);
    void *user;

    text glsl; /* the body of vec4 f(uint at, vecd x), for numbers that begin at quad `at` */
    dynarray quads;
    dynarray extras; /* quads whose count is no part of the structure; they end up last */
    int values;
} encoding;

/* Free the encoding whatever this returns. */
mpmrt_status encode_shape(const shape *shape, encoding *encoding);
void encoding_free(encoding *encoding);
