/* Reads a body's particles from a point file. */
#pragma once

#include "scene/fill/fill.h"

/* Allocates `positions`, with the chosen `columns` of the file's points. */
mpmrt_status point_file_load(world *world, const char *path, mpmrt_value columns,
                             mpmrt_array *positions);

/* Sizes the points by their spacing. `share` is the mean share of a cell that each stands for. If
 * the shares differ, this allocates `sizes` too, as fill_shape does. */
mpmrt_status point_file_size(world *world, const char *path, filled *points, double *share);
