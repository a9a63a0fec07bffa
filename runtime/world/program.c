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
    kernel *kernel;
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

mpmrt_status program_compile(const program *program, gpu *gpu, shader shader, kernel **kernel) {
    text all = {0};
    text_add(&all, "%s%s", text_string(&program->glsl[GENERATED_DEFINES]), shader.defines);
    shader.defines = all.chars;
    shader.files[1] = program->files.items;
    mpmrt_status status = text_check(&all, gpu->errors);
    status = status ? status : kernel_get(gpu, shader, kernel);
    text_free(&all);
    return status;
}

mpmrt_status program_find(program *program, gpu *gpu, const char *path, const char *defines,
                          kernel **kernel) {
    list *kernels = &program->kernels;
    FOR_EACH(const cached_kernel, cached, kernels) {
        if (strcmp(cached->path, path) == 0 && strcmp(cached->defines, defines) == 0) {
            *kernel = cached->kernel;
            return MPMRT_OK;
        }
    }
    TRY(program_compile(program, gpu, (shader){path, defines}, kernel));
    TRY(list_reserve(kernels, gpu->errors));
    size_t size = strlen(defines) + 1;
    cached_kernel *cached = malloc(sizeof *cached + size);
    if (!cached) {
        return OUT_OF_MEMORY(gpu->errors);
    }
    cached->path = path;
    cached->kernel = *kernel;
    memcpy(cached->defines, defines, size);
    list_append(kernels, cached);
    return MPMRT_OK;
}
