/* Keeps a stranger's scene to two folders. */
#pragma once

#include "base/error.h"

/* Real paths. While they are NULL, there is no fence. */
typedef struct path_sandbox {
    char *inputs, *outputs;
} path_sandbox;

/* `outputs` need not exist yet. */
mpmrt_status path_sandbox_open(path_sandbox *path_sandbox, errors *errors, const char *inputs,
                               const char *outputs);
void path_sandbox_free(path_sandbox *path_sandbox);

static inline bool path_sandbox_is_on(const path_sandbox *path_sandbox) {
    return path_sandbox && path_sandbox->inputs;
}

/* Each refuses a path that leads elsewhere, by `..` or a link too. What is written may be read. */
mpmrt_status path_sandbox_check_read(const path_sandbox *path_sandbox, errors *errors,
                                     const char *path);
mpmrt_status path_sandbox_check_write(const path_sandbox *path_sandbox, errors *errors,
                                      const char *path);
