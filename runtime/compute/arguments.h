/* Checks and sets the values that a user passes for a kernel's storage blocks and uniforms. */
#pragma once

#include "base/registry.h"
#include "gpu/kernel.h"

mpmrt_status argument_bind(kernel *kernel, const kernel_block *block, const registry *registry,
                           mpmrt_value value);
mpmrt_status argument_set(kernel *kernel, kernel_uniform *uniform, mpmrt_value value);
