/* Storage blocks that a kernel also reads as textures, through lib/fetch.glsl. */
#pragma once

#include "gpu/kernel.h"

/* Notes the uniform as a view, if it is one. */
void view_reflect(kernel *kernel, const kernel_uniform *uniform);

/* Before a dispatch, and with false after it, so that no texture keeps a buffer alive. */
void views_attach(const kernel *kernel, bool attaching);
