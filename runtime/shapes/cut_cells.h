/* Measures how much of each of many small boxes is inside a clipped shape. A box is halved until
 * one plane, or two parallel ones, fit the distances at its middle and corners, and is then clipped
 * by them. */
#pragma once

#include "shapes/clip.h"
#include "shapes/clipped_shape.h"

/* The boxes lie within the shape's box, and are at most one spacing wide. Each fragment's moment is
 * about its box's middle. */
mpmrt_status cut_cells_measure(const clipped_shape *clipped, const bounds *boxes, size_t count,
                               fragment *fragments);
