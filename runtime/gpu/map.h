/* Runs a kernel over an array in host memory. */
#pragma once

#include "gpu/kernel.h"

/* The kernel must change the first `item_count` items of its block `mapped` in place. A long array
 * takes several dispatches. */
mpmrt_status map_items(kernel *kernel, void *items, size_t item_size, size_t count);
