/* Confines an untrusted script to reading from one folder and writing to another. */
#pragma once

#include "base/error.h"

/* The folders are resolved, absolute paths. While they are NULL, every path is allowed. */
typedef struct path_sandbox {
    char *inputs, *outputs;
} path_sandbox;

/* `outputs` need not exist yet. */
mpmrt_status path_sandbox_open(path_sandbox *sandbox, errors *errors, const char *inputs,
                               const char *outputs);
void path_sandbox_free(path_sandbox *sandbox);

static inline bool path_sandbox_is_on(const path_sandbox *sandbox) {
    return sandbox && sandbox->inputs;
}

/* These refuse a path that leads outside, even by `..` or a link. `outputs` may be read too. */
mpmrt_status path_sandbox_check_read(const path_sandbox *sandbox, errors *errors, const char *path);
mpmrt_status path_sandbox_check_write(const path_sandbox *sandbox, errors *errors,
                                      const char *path);
