#include "world/program.h"

#include <stdlib.h>
#include <string.h>

static const char *const paths[GENERATED_FILES] = {
    "generated/defines.glsl",      "generated/layout.glsl",       "generated/regions.glsl",
    "generated/models.glsl",       "generated/forces.glsl",       "generated/channels.glsl",
    "generated/scatters.glsl",     "generated/node_kernels.glsl", "generated/particle_kernels.glsl",
    "generated/material_row.glsl", "generated/params.glsl",       "generated/stress.glsl",
    "generated/temperature.glsl",  "generated/smoke.glsl"};

typedef struct cached_kernel {
    const char *path;
    kernel *kernel; /* NULL until it is compiled */
    bool is_requested;
    const compilation *request;
    char defines[];
} cached_kernel;

void program_reset(program *program) {
    for (int i = 0; i < GENERATED_FILES; i++) {
        text_free(&program->glsl[i]);
    }
    dynarray_free(&program->files);
    list_free(&program->kernels, free);
    list_free(&program->used_models, NULL);
    *program = (struct program){.files = DYNARRAY_OF(embedded_file)};
}

void program_add_file(program *program, embedded_file file) {
    dynarray_add(&program->files, &file);
}

mpmrt_status program_finish(program *program, errors *errors) {
    for (int i = 0; i < GENERATED_FILES; i++) {
        program_add_file(program, (embedded_file){paths[i], text_string(&program->glsl[i])});
        program->files.failed |= program->glsl[i].failed;
    }
    program_add_file(program, (embedded_file){0});
    program->is_generated = true;
    mpmrt_status status = dynarray_check(&program->files, errors);
    if (status) {
        program_reset(program);
    }
    return status;
}

static shader with_generated(const program *program, shader given) {
    return (shader){given.path, .files = {given.files[0], program->files.items},
                    .switches = {text_string(&program->glsl[GENERATED_DEFINES]), given.defines}};
}

mpmrt_status program_compile(const program *program, gpu *gpu, shader shader, kernel **kernel) {
    return kernel_get(gpu, with_generated(program, shader), kernel);
}

/* Finds or adds an entry. Returns NULL if memory ran out. */
static cached_kernel *cache(program *program, gpu *gpu, const char *path, const char *defines) {
    FOR_EACH(cached_kernel, each, &program->kernels) {
        if (strcmp(each->path, path) == 0 && strcmp(each->defines, defines) == 0) {
            return each;
        }
    }
    size_t size = strlen(defines) + 1;
    cached_kernel *cached =
        list_reserve(&program->kernels, gpu->errors) ? NULL : calloc(1, sizeof *cached + size);
    if (cached) {
        cached->path = path;
        memcpy(cached->defines, defines, size);
        list_append(&program->kernels, cached);
    }
    return cached;
}

mpmrt_status program_find(program *program, gpu *gpu, const char *path, const char *defines,
                          kernel **kernel) {
    cached_kernel *cached = cache(program, gpu, path, defines);
    if (!cached) {
        return OUT_OF_MEMORY(gpu->errors);
    }
    TRY(cached->kernel ? MPMRT_OK
                       : program_compile(program, gpu, (shader){path, defines}, &cached->kernel));
    *kernel = cached->kernel;
    return MPMRT_OK;
}

bool program_has(program *program, gpu *gpu, const char *path, const char *defines) {
    cached_kernel *cached = cache(program, gpu, path, defines);
    if (cached && !cached->kernel) {
        cached->kernel = kernel_find(gpu, with_generated(program, (shader){path, defines}));
    }
    return cached && cached->kernel;
}

bool program_request(program *program, gpu *gpu, const char *path, const char *defines) {
    cached_kernel *cached = cache(program, gpu, path, defines);
    if (cached && !cached->kernel && !cached->is_requested) {
        cached->request = kernel_request(gpu, with_generated(program, (shader){path, defines}));
        cached->is_requested = true;
    }
    return !cached || compilation_is_done(cached->request);
}
