/* ESRI ASCII grids of heights. */
#pragma once

#include "io/fence.h"

/* Allocates rows of doubles, from north to south, with NaN where there is no data. Free them
 * whatever this returns. */
mpmrt_status esri_load(errors *errors, const fence *fence, const char *path, mpmrt_array *heights);
