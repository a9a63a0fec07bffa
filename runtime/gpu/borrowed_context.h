/* An OpenGL context that the host lends. Each call into the runtime saves the state that it will
 * change, and restores that state before it returns. */
#pragma once

#include "gpu/gpu.h"

/* Adopts the context that is current on this thread. */
mpmrt_status borrowed_context_open(gpu *gpu, mpmrt_gl_loader *load);
void borrowed_context_close(gpu *gpu);

/* These save and restore the host's state. A second begin before the end does nothing. */
mpmrt_status borrowed_context_begin(gpu *gpu);
void borrowed_context_end(gpu *gpu);

/* Copies `size` bytes into the host's buffer `to`, which is first enlarged if it is too small. */
mpmrt_status borrowed_context_fill(gpu *gpu, GLuint to, GLuint from, size_t size);
