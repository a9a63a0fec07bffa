/* An OpenGL context that shows nothing. gpu/egl.c makes it on Linux, and gpu/wgl.c on Windows. */
#pragma once

#include <glad/gl.h>

#include "base/error.h"

typedef struct headless_context {
    void *display, *context; /* on Windows, the display is the drawing surface of a hidden window */
} headless_context;

/* Makes a context current, and loads `gl` from it. If `device` is -1, `local_rank` picks among the
 * GPUs; if that is -1 too, the first device that works is taken. */
mpmrt_status headless_open(headless_context *own, errors *errors, int64_t device,
                           int64_t local_rank, GladGLContext *gl);

/* As headless_open, on the device of `other` or, if that is not open, on one whose GL_RENDERER is
 * `renderer`. The two contexts share no objects. */
bool headless_open_beside(headless_context *own, const headless_context *other,
                          const char *renderer, GladGLContext *gl);

/* Frees what the driver keeps for a thread that is about to end. */
void headless_end_thread(void);

void headless_close(headless_context *own);
bool headless_make_current(const headless_context *own);
int headless_device_count(void);

/* Explains that the context which is current, and from which `gl` is loaded, is too old. */
mpmrt_status refuse_old_opengl(errors *errors, const GladGLContext *gl);
