/* Prefix sums on the GPU. */
#pragma once

#include "gpu/kernel.h"

/* Replaces each of `count` 32-bit scalars with the sum of those before it. */
mpmrt_status scan(const buffer *values, mpmrt_scalar scalar, size_t count);

/* Keeps the kernel and the storage between scans of one scalar type. Initialise it to zero. */
typedef struct scanner {
    kernel *kernel;
    buffer totals;
} scanner;

mpmrt_status scanner_run(scanner *scanner, const buffer *values, mpmrt_scalar scalar, size_t count);
void scanner_free(scanner *scanner);

/* Starts to compile what a scan of integers will need. */
void scanner_request_kernel(gpu *gpu);
