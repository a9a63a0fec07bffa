/* Compiles programs on other threads, ahead of their use. Each thread has a context of its own that
 * shares nothing with the runtime's, and hands its programs over as binaries. Whatever the threads
 * cannot deliver is compiled in the runtime's context, which is also where errors show. */
#pragma once

#include "gpu/gpu.h"

typedef struct compilation compilation;

/* Whether it pays to compile programs that may not be needed. llvmpipe's are quick to compile, and
 * its cores are few, so there it pays only to keep a window alive. */
static inline bool compiler_looks_ahead(const gpu *gpu) {
    return !gpu->has_cpu_shaders || gpu->window_is_shown;
}

/* Starts to compile, unless that GLSL is under way. The result lasts as long as the GPU, and is
 * NULL if memory ran out. */
const compilation *compiler_request(gpu *gpu, const char *glsl);

/* Whether compiler_link would not have to wait for it. NULL counts as done. */
bool compilation_is_done(const compilation *job);
bool compiler_is_busy(gpu *gpu);

/* Returns a new program, which may have failed to link. */
GLuint compiler_link(gpu *gpu, const char *glsl);

/* Waits for all requests. */
void compiler_finish(gpu *gpu);

/* Drops the requests that have not been begun, and waits until the threads have ended. A process
 * that exits while a thread is inside the driver may crash. */
void compiler_stop(gpu *gpu);
void compiler_free(gpu *gpu);
