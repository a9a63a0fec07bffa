/* How flat a soup is around each triangle. */
#pragma once

#include "meshes/soup.h"

/* Sets each triangle's flatness, which is 0 at a rim or a sharp edge. */
mpmrt_status soup_rate_flatness(soup *soup, errors *errors);
