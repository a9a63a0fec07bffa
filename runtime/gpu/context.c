#include "gpu/context.h"

#include <GLFW/glfw3.h>
#include <stdlib.h>

#include "gpu/borrowed_context.h"
#include "gpu/compiler.h"
#include "gpu/kernel.h"
#include "os/os.h"

/* From 3.4 on, GLFW tries Wayland first, whose library prints an error where there is none. */
static bool start_glfw(void) {
#ifdef GLFW_PLATFORM
    bool is_x11 = glfwPlatformSupported(GLFW_PLATFORM_X11) && !getenv("WAYLAND_DISPLAY");
    glfwInitHint(GLFW_PLATFORM, is_x11 ? GLFW_PLATFORM_X11 : GLFW_ANY_PLATFORM);
#endif
    return glfwInit();
}

static bool open_hidden_window(gpu *gpu) {
    if (start_glfw()) {
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        gpu->window = glfwCreateWindow(64, 64, "mpmrt", NULL, NULL);
    }
    if (!gpu->window) {
        const char *reason = NULL;
        glfwGetError(&reason);
        warn(gpu->errors, "running without a window: %s", reason ? reason : "GLFW did not start");
        return false;
    }
    glfwMakeContextCurrent(gpu->window);
    gladLoadGLContext(&gpu->gl, glfwGetProcAddress);
    return true;
}

mpmrt_status gpu_open(gpu_options options, errors *errors, gpu **opened) {
    gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        return OUT_OF_MEMORY(errors);
    }
    gpu->errors = errors;
    bool may_show = !options.headless && !getenv("MPMRT_HEADLESS") && options.device < 0 &&
                    options.local_rank < 0;
    mpmrt_status status =
        options.load ? borrowed_context_open(gpu, options.load)
        : may_show && os_has_display() && open_hidden_window(gpu)
            ? MPMRT_OK
            : headless_open(&gpu->headless, errors, options.device, options.local_rank, &gpu->gl);
    if (status) {
        free(gpu);
        return status;
    }
    gpu_read_limits(gpu);
    gpu->max_wide_bytes = wide_read_limit(gpu);
    status = gpu_check_limits(gpu);
    if (status) {
        gpu_close(gpu);
        return status;
    }
    *opened = gpu;
    return MPMRT_OK;
}

/* GLFW is left initialised, since the host or another runtime may be using it. */
void gpu_close(gpu *gpu) {
    if (!gpu) {
        return;
    }
    compiler_free(gpu);
    list_free(&gpu->kernels, kernel_free);
    if (gpu->borrowed_context) {
        borrowed_context_close(gpu);
    } else if (gpu->window) {
        glfwDestroyWindow(gpu->window);
    } else {
        headless_close(&gpu->headless);
    }
    free(gpu);
}

mpmrt_status gpu_enter(gpu *gpu) {
    if (gpu->borrowed_context) {
        return borrowed_context_begin(gpu);
    }
    if (gpu->window && glfwGetCurrentContext() != gpu->window) {
        glfwMakeContextCurrent(gpu->window);
    }
    if (gpu->window ? glfwGetCurrentContext() == gpu->window
                    : headless_make_current(&gpu->headless)) {
        return MPMRT_OK;
    }
    return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                "the runtime's OpenGL context cannot be made current; a host that has its own "
                "lends that with mpmrt_lend_context");
}

/* The host may exit after any call, so only a window's programs go on compiling between calls. */
void gpu_leave(gpu *gpu) {
    if (!gpu->window_is_shown) {
        compiler_stop(gpu);
    }
    if (gpu->borrowed_context) {
        borrowed_context_end(gpu);
    }
}
