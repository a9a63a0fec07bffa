/* Turns a shape into GLSL, which depends only on its structure, and the numbers that this reads.
 * shapes/leaves.glsl is the other side. */
#pragma once

#include "base/pile.h"
#include "base/text.h"
#include "shapes/shape.h"

typedef union quad {
    float numbers[4];
    uint32_t words[4];
} quad;

typedef struct encoding {
    errors *errors;
    vector origin;

    text glsl; /* the body of vec4 f(uint at, vecd x), for numbers that begin at quad `at` */
    pile quads;
    pile extras; /* quads whose count is no part of the structure; they end up last */
    int values;
} encoding;

/* Free the encoding whatever this returns. */
mpmrt_status encode_shape(const shape *shape, encoding *encoding);
void encoding_free(encoding *encoding);
