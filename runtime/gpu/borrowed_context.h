/* A host's own OpenGL context, and the state in it that the runtime changes and puts back. */
#pragma once

#include "gpu/gpu.h"

/* Takes the context that is current. */
mpmrt_status borrowed_context_open(gpu *gpu, mpmrt_gl_loader *load);
void borrowed_context_close(gpu *gpu);

/* Notes the host's state, unless it has been noted since it was last put back. */
mpmrt_status borrowed_context_begin(gpu *gpu);
void borrowed_context_end(gpu *gpu);

/* Copies `size` bytes into a buffer of the host's, and first enlarges that if need be. */
mpmrt_status borrowed_context_fill(gpu *gpu, GLuint hosts, GLuint from, size_t size);
