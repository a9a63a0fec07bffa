#include "gpu/gpu.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/headless.h"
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
    /* Has llvmpipe run a GPU's shaders: AMD's and Intel's if it is "mesa", and else NVIDIA's. */
    const char *mimicked = getenv("MPMRT_GPU_SHADERS");
    gpu->has_cpu_shaders = gpu->software && !mimicked;
    gpu->has_fair_groups = gpu->software ? mimicked && strcmp(mimicked, "mesa") != 0
                                         : strstr(get_string(gpu, GL_VENDOR), "NVIDIA") != NULL;
    /* llvmpipe's name ends with its SIMD width: "llvmpipe (LLVM 15.0.6, 256 bits)". */
    const char *bits = strstr(renderer, "llvmpipe") ? strstr(renderer, ", ") : NULL;
    gpu->lockstep_threads =
        bits && gpu->has_cpu_shaders ? (int)fmax((double)strtol(bits + 2, NULL, 10) / 32, 1) : 1;
    gpu->first_part_threads = 1 << 21;
    gpu->part_seconds = 0.05;
    GLint64 block_bytes = 0;
    gpu->gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    gpu->max_block_bytes = (size_t)(block_bytes < INT32_MAX ? block_bytes : INT32_MAX);
    gpu->max_shared_bytes = get_integer(gpu, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    gpu->max_bindings = (int)fmin(fmin(get_integer(gpu, GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
                                       get_integer(gpu, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS)),
                                  GPU_MAX_BINDINGS);
}

mpmrt_status gpu_check_limits(gpu *gpu) {
    return gpu->max_bindings == GPU_MAX_BINDINGS
               ? MPMRT_OK
               : FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                      "the driver of %s lets a compute shader use %d storage blocks, and mpmrt "
                      "needs %d; install a newer driver, or choose another device",
                      get_string(gpu, GL_RENDERER), gpu->max_bindings, GPU_MAX_BINDINGS);
}

/* An integrated GPU calls only a small part of the host's memory its own, and the driver gives more
 * from the rest. ATI_meminfo tells of both parts, and NVIDIA's extension only of the first. */
double gpu_free_bytes(gpu *gpu) {
    if (gpu->software) {
        return os_memory_bytes();
    }
    if (gpu->gl.ATI_meminfo) {
        GLint kilobytes[4] = {0}; /* the total and the largest piece, of each part */
        gpu->gl.GetIntegerv(GL_VBO_FREE_MEMORY_ATI, kilobytes);
        return 1024.0 * ((double)kilobytes[0] + kilobytes[2]);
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
    report_add(report, "devices", MPMRT_INTEGER(headless_device_count()));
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
