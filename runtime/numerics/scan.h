/* Prefix sums on the GPU. */
#pragma once

#include "gpu/buffer.h"

/* Replaces each of `count` unsigned integers with the sum of those before it. */
mpmrt_status scan(const buffer *values, size_t count);
