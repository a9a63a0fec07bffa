/* A stable radix sort on the GPU. */
#pragma once

#include "gpu/buffer.h"

/* Sorts `count` 32-bit keys upwards. Rows of `value_words` words in `values` move with them, unless
 * that is NULL. */
mpmrt_status sort(const buffer *keys, mpmrt_scalar scalar, size_t count, const buffer *values,
                  int value_words);
