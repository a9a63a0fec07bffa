/* Prefix sums on the GPU. */
#pragma once

#include "gpu/buffer.h"

/* Replaces each of `count` 32-bit scalars with the sum of those before it. */
mpmrt_status scan(const buffer *values, mpmrt_scalar scalar, size_t count);
