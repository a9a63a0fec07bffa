/* One runtime's GPU: its OpenGL 4.3 functions, its limits and what is bound. gpu/context.h opens
 * and closes it. */
#pragma once

#include "base/report.h"
#include "gpu/headless.h"

enum { GPU_MAX_BINDINGS = 16, GPU_MAX_VIEWS = 16 };

typedef struct gpu {
    GladGLContext gl;
    errors *errors;
    char misuse[192]; /* the first undeclared name given to a kernel, as a message for gpu_check */

    /* Exactly one of these three holds the context. */
    headless_context headless;
    struct borrowed_context *borrowed_context;
    struct GLFWwindow *window; /* hidden until a view shows it */
    bool window_is_shown;

    struct compiler *compiler;             /* NULL until a program is requested ahead of its use */
    void (*while_compiling)(void *waiter); /* if set, it is called over and over during a wait */
    void *waiter;

    bool software;        /* the driver runs on the CPU */
    bool has_cpu_shaders; /* SOFTWARE in GLSL; MPMRT_GPU_SHADERS clears it, for tests */
    bool has_fair_groups; /* a work group that has started is never starved by one that waits */
    int lockstep_threads; /* a group this small needs no barrier: llvmpipe's SIMD width, or 1 */
    size_t max_block_bytes, max_wide_bytes;
    int max_bindings, max_shared_bytes;
    size_t first_part_threads; /* a new kernel's first dispatch has no more; see gpu/dispatch.c */
    double part_seconds;       /* which the later parts are sized to take */

    list kernels; /* the cache of kernel_get */
    GLuint readback, upload, textures[GPU_MAX_VIEWS];
    size_t uploaded_bytes; /* the part of `upload` that commands may still be reading */
    GLuint program, bound[GPU_MAX_BINDINGS]; /* what is bound now, to skip redundant calls */
} gpu;

/* Asks the driver of a new context for its kind and its limits. */
void gpu_read_limits(gpu *gpu);

/* Refuses a driver that offers less than the shaders need, which is more than OpenGL guarantees. */
mpmrt_status gpu_check_limits(gpu *gpu);

void gpu_report(gpu *gpu, report *report);

/* How many more bytes buffers may take, or infinity if the driver does not say. */
double gpu_free_bytes(gpu *gpu);

/* How many of `count` items each thread may take while enough threads remain to fill the device. */
size_t gpu_items_per_thread(const gpu *gpu, size_t count);

/* Hands the commands so far to the GPU, which may otherwise not begin before the host waits. */
static inline void gpu_flush(gpu *gpu) {
    gpu->gl.Flush();
}

/* Turns a pending OpenGL error, or a name that a kernel does not declare, into a status. */
mpmrt_status gpu_check(gpu *gpu);
