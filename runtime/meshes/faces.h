/* Cuts faces of any number of corners into triangles. */
#pragma once

#include "meshes/soup.h"

/* Adds triangles that cover faces, which may be concave. `counts` is a pile of uint32_t that says
 * how many of the corners each has. Their order is lost. A face that repeats another is cut in the
 * same way, so that the two sides of a warped one do not enclose a volume. */
mpmrt_status soup_add_faces(soup *soup, uint32_t *corners, const dynarray *counts, errors *errors);
