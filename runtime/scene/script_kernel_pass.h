/* Runs a script's kernel in a pass of its own, and waits for the outcome. */
#pragma once

#include "scene/script_kernel_code.h"

/* Compiles the script's code into that pass's shader, and binds its parameters and buffers. */
mpmrt_status script_kernel_compile(script_kernel *script, kernel **found);

mpmrt_status script_kernel_run(script_kernel *script);

/* Runs the kernels that are for every substep, and are not fused. */
mpmrt_status script_kernels_run(world *world, script_kernel_scope scope);
