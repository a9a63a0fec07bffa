/* The OpenGL 4.3 context of one runtime, and what its device can do. */
#pragma once

#include <glad/gl.h>

#include "base/report.h"

enum { GPU_MAX_BINDINGS = 16, GPU_MAX_VIEWS = 16 };

typedef struct gpu_options {
    int64_t device;        /* an EGL device, or -1 for the first that works */
    int64_t local_rank;    /* picks among the GPUs in turn, unless it is -1 */
    bool headless;         /* use EGL even where there is a display */
    mpmrt_gl_loader *load; /* if the host lends its context */
} gpu_options;

typedef struct gpu {
    GladGLContext gl;
    errors *errors;
    struct GLFWwindow *window; /* hidden until a view shows it; NULL with EGL */
    bool window_is_shown;
    void *egl_display, *egl_context;
    struct borrowed_context *borrowed_context; /* NULL unless the context is the host's */

    bool software;
    bool has_cpu_shaders; /* a software driver can be given a GPU's, to test them */
    int lockstep_threads; /* a group of so many needs no barrier: llvmpipe's vector, or else 1 */
    size_t max_block_bytes;
    int max_bindings, max_shared_bytes;

    list kernels; /* every program compiled so far */
    GLuint readback, textures[GPU_MAX_VIEWS];
    GLuint program, bound[GPU_MAX_BINDINGS]; /* what is bound now, to skip repeats */
} gpu;

mpmrt_status gpu_open(gpu_options options, errors *errors, gpu **opened);
void gpu_close(gpu *gpu);

/* Any use of the context comes between these two. Entering again does no harm. */
mpmrt_status gpu_enter(gpu *gpu);
void gpu_leave(gpu *gpu);

void gpu_report(gpu *gpu, report *report);

/* Bytes that buffers can still take, as far as the driver says. */
double gpu_free_bytes(gpu *gpu);

/* How many of `count` items a thread may take, and leave enough threads to fill the device. */
size_t gpu_items_per_thread(const gpu *gpu, size_t count);

/* Turns a pending OpenGL error into a status. */
mpmrt_status gpu_check(gpu *gpu);
