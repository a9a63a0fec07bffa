/* The kernels and channels that are compiled into MPM's own passes. Each goes by its rank, which is
 * its place in the world's list of kernels. */
#pragma once

#include "scene/script_kernel_code.h"
#include "world/status_shared.h"

bool script_kernel_is_fused(const script_kernel *script);

/* Whether a kernel needs a pass of its own in every substep. */
bool script_kernels_interrupt(const world *world);

/* How many kernels of a scope are fused. All channels are. */
int fused_count(const world *world, script_kernel_scope scope);

/* Whether a fused kernel may change a particle's velocity. */
bool fused_kernels_push(const world *world);

/* A kernel that has failed a substep. */
typedef struct kernel_fault {
    const script_kernel *kernel; /* NULL if the substep has failed for another reason */
    int rank;
    const uint32_t *culprits; /* by fault, within the status */
} kernel_fault;

kernel_fault fused_fault(const world *world, const step_status *status);

/* Looks among the kernels that are listed before `end`, or among all if that is NULL. */
bool has_channel(const world *world, const char *name, const script_kernel *end);

/* Refuses a kernel that uses a channel that it cannot reach. */
mpmrt_status script_kernel_check_channels(const script_kernel *script);

/* The hooks of the system of kernels. */
mpmrt_status fused_write_glsl(system_state *system, program *program);
mpmrt_status fused_bind(system_state *system, kernel *kernel);
