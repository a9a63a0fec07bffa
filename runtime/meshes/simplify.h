/* Takes detail out of a soup that a grid cannot feel. */
#pragma once

#include "meshes/soup.h"

/* Moves the surface by at most about `tolerance`, and keeps closed what is closed. The vertices
 * stay as they are, though fewer are used. */
mpmrt_status soup_simplify(soup *soup, double tolerance, errors *errors);
