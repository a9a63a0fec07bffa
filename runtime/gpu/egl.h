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

/* As egl_open, on the device of `other` or, if that is not open, on one whose GL_RENDERER is
 * `renderer`. The two contexts share no objects. */
bool egl_open_beside(egl_context *egl, const egl_context *other, const char *renderer,
                     GladGLContext *gl);

/* Frees what EGL keeps for a thread that is about to end. */
void egl_end_thread(void);

void egl_close(egl_context *egl);
bool egl_make_current(const egl_context *egl);
int egl_device_count(void);
