/* A script's own GLSL, run over the particles or the grid's nodes, or to fill a channel of the
 * grid. A run that would leave a value that is not allowed, such as NaN, changes nothing. This
 * module makes them; script_kernel_fusion.h and script_kernel_pass.h are the two ways to run one.
 */
#pragma once

#include "scene/script_kernel_pass.h"

extern const object_class script_kernel_class;

/* Makes a kernel and runs it, unless its `when` says otherwise. */
mpmrt_status script_kernel_create(world *world, script_kernel_scope scope,
                                  const mpmrt_entry *settings, script_kernel **created);

/* Whether any kernel of this scope runs in every substep. */
bool script_kernels_have(const world *world, script_kernel_scope scope);
