/* A headless OpenGL context. */
#pragma once

#include <glad/gl.h>

#include "base/error.h"

typedef struct egl_context {
    void *display, *context;
} egl_context;

/* Makes a context current, and loads `gl` from it. If `device` is -1, `local_rank` picks among the
 * GPUs; if that is -1 too, the first device that works is taken. */
mpmrt_status egl_open(egl_context *egl, errors *errors, int64_t device, int64_t local_rank,
                      GladGLContext *gl);
void egl_close(egl_context *egl);
bool egl_make_current(const egl_context *egl);
int egl_device_count(void);
