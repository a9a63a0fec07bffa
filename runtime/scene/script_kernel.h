/* A script's own GLSL, run over the particles or the grid's nodes, or to fill a channel of the
 * grid. A run that would leave a value that is not allowed, such as NaN, changes nothing. This
 * module makes kernels and runs each in a pass of its own; script_kernel_fusion.h has the rest. */
#pragma once

#include "world/user_glsl.h"
#include "world/world.h"

typedef enum script_kernel_scope { OVER_PARTICLES, OVER_NODES, TO_CHANNEL } script_kernel_scope;

enum { MAX_BUFFERS = 8 };

typedef struct script_kernel {
    PART_MEMBERS; /* only a kernel that runs in every substep is listed as a part */
    script_kernel_scope scope;
    int when;
    int slot; /* the lowest that was free, so that a kernel made again reuses compiled shaders */
    bool needs_own_pass, names_velocity;
    int blocks; /* of storage, that its code declares */

    const char *name; /* of a channel */
    bool is_vector;
    list channels; /* the names of those that it uses */

    user_glsl glsl;
    text generated; /* generated/update.glsl */
    text tagged; /* the code, with its tag after each block's name, for a shader that it shares */
    mpmrt_entry buffers[MAX_BUFFERS + 1];
} script_kernel;

extern const object_class script_kernel_class;
extern const part_class script_kernel_parts;

/* Makes a kernel and runs it, unless its `when` says otherwise. */
mpmrt_status script_kernel_create(world *world, script_kernel_scope scope,
                                  const mpmrt_entry *settings, script_kernel **created);

mpmrt_status script_kernel_run(script_kernel *script);

/* Whether any kernel of this scope runs in every substep. */
bool script_kernels_have(const world *world, script_kernel_scope scope);

/* Whether a kernel is compiled into MPM's own passes. */
bool script_kernel_is_fused(const script_kernel *script);

/* Whether a kernel needs a pass of its own in every substep. */
bool script_kernels_interrupt(const world *world);

/* Runs the kernels that are for every substep, and are not fused. */
mpmrt_status script_kernels_run(world *world, script_kernel_scope scope);

/* Refuses a kernel that uses a channel that it cannot reach. */
mpmrt_status script_kernel_check_channels(const script_kernel *script);

/* Fails, with the kernel's and the particle's names, if any fault has a culprit. */
mpmrt_status script_kernel_blame(const script_kernel *script, const uint32_t *culprits);
