/* Keeps a stranger's scene to two folders. */
#pragma once

#include "base/error.h"

/* Real paths. While they are NULL, there is no fence. */
typedef struct fence {
    char *inputs, *outputs;
} fence;

/* `outputs` need not exist yet. */
mpmrt_status fence_raise(fence *fence, errors *errors, const char *inputs, const char *outputs);
void fence_free(fence *fence);

static inline bool fence_stands(const fence *fence) {
    return fence && fence->inputs;
}

/* Each refuses a path that leads elsewhere, by `..` or a link too. What is written may be read. */
mpmrt_status fence_check_read(const fence *fence, errors *errors, const char *path);
mpmrt_status fence_check_write(const fence *fence, errors *errors, const char *path);
