/* A script's own compute shader. */
#pragma once

#include "base/registry.h"
#include "gpu/gpu.h"

typedef struct user_kernel user_kernel;

extern const object_class user_kernel_class;

mpmrt_status user_kernel_create(gpu *gpu, const mpmrt_entry *settings, user_kernel **created);

/* `arguments` gives a value for each storage block and uniform, by name. */
mpmrt_status user_kernel_dispatch(user_kernel *kernel, const registry *registry, int64_t count,
                                  const mpmrt_entry *arguments);
