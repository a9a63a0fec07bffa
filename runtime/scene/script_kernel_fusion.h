/* The kernels and channels that are compiled into MPM's own passes. Each goes by its rank, which is
 * its place in the world's list of kernels. */
#pragma once

#include "scene/script_kernel.h"
#include "world/status_shared.h"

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
