/* Makes a soup's triangles face outward, and sorts parts that overlap into layers. */
#pragma once

#include "meshes/soup.h"

enum { MOST_LAYERS = 4 };

typedef struct orientation {
    size_t turned; /* triangles */
    uint32_t layers;
    bool is_plain; /* every part is closed, and none can overlap another unless as its cavity */
} orientation;

/* The soup is welded. */
mpmrt_status soup_orient(soup *soup, errors *errors, orientation *result);
