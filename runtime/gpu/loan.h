/* A host's own OpenGL context, and the state in it that the runtime changes and puts back. */
#pragma once

#include "gpu/gpu.h"

/* Takes the context that is current. */
mpmrt_status loan_open(gpu *gpu, mpmrt_gl_loader *load);
void loan_close(gpu *gpu);

/* Notes the host's state, unless it has been noted since it was last put back. */
mpmrt_status loan_begin(gpu *gpu);
void loan_end(gpu *gpu);

/* Copies `size` bytes into a buffer of the host's, and first enlarges that if need be. */
mpmrt_status loan_fill(gpu *gpu, GLuint hosts, GLuint from, size_t size);
