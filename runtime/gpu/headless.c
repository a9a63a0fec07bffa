#include "gpu/headless.h"

mpmrt_status refuse_old_opengl(errors *errors, const GladGLContext *gl) {
    return FAIL(
        errors, MPMRT_ERROR_NO_OPENGL,
        "%s offers OpenGL %s, and mpmrt needs OpenGL 4.3. Install the newest driver from the "
        "GPU's maker, or run on the CPU with Mesa's llvmpipe. macOS stops at OpenGL 4.1, so "
        "on a Mac run mpmrt in a Linux virtual machine or container",
        gl->GetString(GL_RENDERER), gl->GetString(GL_VERSION));
}
