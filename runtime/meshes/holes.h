/* The holes in a soup. */
#pragma once

#include "meshes/soup.h"

/* Adds a fan of triangles over each hole, and gives the sum of their areas as each is seen from the
 * front. A crack has none. */
mpmrt_status soup_cap(soup *soup, errors *errors, double *area);
