/* ESRI ASCII grids of heights. */
#pragma once

#include "io/path_sandbox.h"

/* Allocates rows of doubles, from north to south, with NaN where there is no data. Free them
 * whatever this returns. */
mpmrt_status esri_load(errors *errors, const path_sandbox *sandbox, const char *path,
                       mpmrt_array *heights);
