#include "gpu/gpu.h"

#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/borrowed_context.h"
#include "gpu/egl.h"
#include "gpu/kernel.h"
#include "os/os.h"

static bool has_display(void) {
    const char *x11 = getenv("DISPLAY");
    const char *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

static bool open_hidden_window(gpu *gpu) {
    if (glfwInit()) {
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

static int get_integer(gpu *gpu, GLenum name) {
    GLint value = 0;
    gpu->gl.GetIntegerv(name, &value);
    return value;
}

static const char *get_string(gpu *gpu, GLenum name) {
    return (const char *)gpu->gl.GetString(name);
}

static void read_limits(gpu *gpu) {
    const char *renderer = get_string(gpu, GL_RENDERER);
    gpu->software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
    gpu->has_cpu_shaders = gpu->software && !getenv("MPMRT_GPU_SHADERS");
    const char *bits = strstr(renderer, "llvmpipe") ? strstr(renderer, ", ") : NULL;
    gpu->lockstep_threads =
        bits && gpu->has_cpu_shaders ? (int)fmax((double)strtol(bits + 2, NULL, 10) / 32, 1) : 1;
    GLint64 block_bytes = 0;
    gpu->gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    gpu->max_block_bytes = (size_t)(block_bytes < INT32_MAX ? block_bytes : INT32_MAX);
    gpu->max_shared_bytes = get_integer(gpu, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    int bindings = get_integer(gpu, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS);
    gpu->max_bindings = bindings < GPU_MAX_BINDINGS ? bindings : GPU_MAX_BINDINGS;
}

mpmrt_status gpu_open(gpu_options options, errors *errors, gpu **opened) {
    gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        return OUT_OF_MEMORY(errors);
    }
    gpu->errors = errors;
    bool may_show = !options.headless && options.device < 0 && options.local_rank < 0;
    mpmrt_status status = options.load ? borrowed_context_open(gpu, options.load)
                          : may_show && has_display() && open_hidden_window(gpu)
                              ? MPMRT_OK
                              : egl_open(gpu, options);
    if (status) {
        free(gpu);
        return status;
    }
    read_limits(gpu);
    *opened = gpu;
    return MPMRT_OK;
}

/* GLFW is left initialised, since the host or another runtime may be using it. */
void gpu_close(gpu *gpu) {
    if (!gpu) {
        return;
    }
    list_free(&gpu->kernels, kernel_free);
    if (gpu->borrowed_context) {
        borrowed_context_close(gpu);
    } else if (gpu->window) {
        glfwDestroyWindow(gpu->window);
    } else {
        egl_close(gpu);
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
    if (gpu->window ? glfwGetCurrentContext() == gpu->window : egl_make_current(gpu)) {
        return MPMRT_OK;
    }
    return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                "the runtime's OpenGL context cannot be made current; a host that has its own "
                "lends that with mpmrt_lend_context");
}

void gpu_leave(gpu *gpu) {
    if (gpu->borrowed_context) {
        borrowed_context_end(gpu);
    }
}

double gpu_free_bytes(gpu *gpu) {
    if (gpu->software) {
        return os_memory_bytes();
    }
    if (gpu->gl.NVX_gpu_memory_info) {
        return 1024.0 * get_integer(gpu, GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
    }
    return INFINITY;
}

void gpu_report(gpu *gpu, report *report) {
    report_add(report, "version", MPMRT_TEXT(MPMRT_VERSION));
    report_add(report, "renderer", MPMRT_TEXT(get_string(gpu, GL_RENDERER)));
    report_add(report, "vendor", MPMRT_TEXT(get_string(gpu, GL_VENDOR)));
    report_add(report, "opengl", MPMRT_TEXT(get_string(gpu, GL_VERSION)));
    report_add(report, "software", MPMRT_BOOLEAN(gpu->software));
    report_add(report, "display", MPMRT_BOOLEAN(gpu->window != NULL));
    report_add(report, "devices", MPMRT_INTEGER(egl_device_count()));
    if (!gpu->software && isfinite(gpu_free_bytes(gpu))) {
        report_add(report, "free_bytes", MPMRT_INTEGER((int64_t)gpu_free_bytes(gpu)));
    }
    report_add(report, "max_buffer_bytes", MPMRT_INTEGER((int64_t)gpu->max_block_bytes));
    report_add(report, "max_storage_blocks", MPMRT_INTEGER(gpu->max_bindings));
    report_add(report, "max_shared_bytes", MPMRT_INTEGER(gpu->max_shared_bytes));
}

size_t gpu_items_per_thread(const gpu *gpu, size_t count) {
    return (size_t)fmin(fmax((double)count / (gpu->software ? 0x1p8 : 0x1p18), 1), 32);
}

mpmrt_status gpu_check(gpu *gpu) {
    GLenum error = gpu->gl.GetError();
    if (error == GL_OUT_OF_MEMORY) {
        return FAIL(gpu->errors, MPMRT_ERROR_MEMORY, "the GPU is out of memory");
    }
    if (error != GL_NO_ERROR) {
        return FAIL(gpu->errors, MPMRT_ERROR_DEVICE, "OpenGL reported error 0x%04x", error);
    }
    return MPMRT_OK;
}
