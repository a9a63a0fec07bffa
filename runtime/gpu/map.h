/* Runs a kernel over an array of the host's. */
#pragma once

#include "gpu/kernel.h"

/* The kernel changes the first `item_count` items of its block `mapped` in place. It may be given
 * them in several batches. */
mpmrt_status map_items(kernel *kernel, void *items, size_t item_size, size_t count);
