/* A script's own GLSL, run over the particles or the grid's nodes. A run that would leave a value
 * that is not allowed, such as NaN, changes nothing. */
#pragma once

#include "world/user_glsl.h"
#include "world/world.h"

typedef enum script_kernel_scope { OVER_PARTICLES, OVER_NODES } script_kernel_scope;

enum { MAX_BUFFERS = 8 };

typedef struct script_kernel {
    PART_MEMBERS; /* only a kernel that runs in every substep is listed as a part */
    script_kernel_scope scope;
    int when;

    user_glsl glsl;
    text generated; /* generated/update.glsl */
    mpmrt_entry buffers[MAX_BUFFERS + 1];
} script_kernel;

extern const object_class script_kernel_class;

/* Makes a kernel and runs it, unless its `when` says otherwise. */
mpmrt_status script_kernel_create(world *world, script_kernel_scope scope,
                                  const mpmrt_entry *settings, script_kernel **created);

mpmrt_status script_kernel_run(script_kernel *script);

/* Whether any kernel of this scope runs in every substep. */
bool script_kernels_have(const world *world, script_kernel_scope scope);

/* Runs the kernels that are for every substep. */
mpmrt_status script_kernels_run(world *world, script_kernel_scope scope);
