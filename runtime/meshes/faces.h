/* Cuts faces of any number of corners into triangles. */
#pragma once

#include "meshes/soup.h"

/* Adds the triangles of one face, which may be concave. Overwrites `corners`. */
void soup_add_face(soup *soup, uint32_t *corners, size_t count);
