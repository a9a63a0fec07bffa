/* Opens and closes a runtime's OpenGL context, which is a hidden window's, EGL's or the host's. */
#pragma once

#include "gpu/gpu.h"

typedef struct gpu_options {
    int64_t device;        /* an EGL device, or -1 for the first that works */
    int64_t local_rank;    /* spreads a machine's MPI ranks over its GPUs; -1 without MPI */
    bool headless;         /* use EGL even where there is a display */
    mpmrt_gl_loader *load; /* NULL unless the host lends its context */
} gpu_options;

mpmrt_status gpu_open(gpu_options options, errors *errors, gpu **opened);
void gpu_close(gpu *gpu);

/* Every use of the context must come between these two calls. Entering twice does no harm. */
mpmrt_status gpu_enter(gpu *gpu);
void gpu_leave(gpu *gpu);
