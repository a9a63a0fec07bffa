#include "gpu/gpu.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/egl.h"
#include "os/os.h"

static int get_integer(gpu *gpu, GLenum name) {
    GLint value = 0;
    gpu->gl.GetIntegerv(name, &value);
    return value;
}

static const char *get_string(gpu *gpu, GLenum name) {
    return (const char *)gpu->gl.GetString(name);
}

void gpu_read_limits(gpu *gpu) {
    const char *renderer = get_string(gpu, GL_RENDERER);
    gpu->software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
    gpu->has_cpu_shaders = gpu->software && !getenv("MPMRT_GPU_SHADERS");
    gpu->has_fair_groups = gpu->software ? !gpu->has_cpu_shaders
                                         : strstr(get_string(gpu, GL_VENDOR), "NVIDIA") != NULL;
    /* llvmpipe's name ends with its SIMD width: "llvmpipe (LLVM 15.0.6, 256 bits)". */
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
    if (gpu->misuse[0]) {
        errors_set(gpu->errors, "a bug in mpmrt: %s", gpu->misuse);
        gpu->misuse[0] = '\0';
        return MPMRT_ERROR_DEVICE;
    }
    GLenum error = gpu->gl.GetError();
    if (error == GL_OUT_OF_MEMORY) {
        return FAIL(gpu->errors, MPMRT_ERROR_MEMORY, "the GPU is out of memory");
    }
    if (error != GL_NO_ERROR) {
        return FAIL(gpu->errors, MPMRT_ERROR_DEVICE, "OpenGL reported error 0x%04x", error);
    }
    return MPMRT_OK;
}
