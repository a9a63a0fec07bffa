#include "sim/program.h"

#include <stdlib.h>
#include <string.h>

#include "sim/material.h"

typedef struct cached_kernel {
    const char *path;
    kernel *kernel;
    char defines[];
} cached_kernel;

void program_reset(program *program) {
    text_free(&program->defines);
    text_free(&program->layout);
    text_free(&program->models);
    list_free(&program->kernels, free);
    free(program->files);
    program->files = NULL;
}

static bool is_in_use(const world *world, const model *model) {
    for (size_t i = 0; i < world->materials.count; i++) {
        const material *material = world->materials.items[i];
        if (material->used && material->model == model) {
            return true;
        }
    }
    return false;
}

/* Gives how many models are in use, and lists their files. */
static int write_models(const world *world, text *glsl, embedded_file *files) {
    text each = {0};
    int count = 0;
    for (size_t i = 0; i < world->host->models.count; i++) {
        const model *model = world->host->models.items[i];
        if (is_in_use(world, model)) {
            model_write_glsl(model, (int)i, glsl);
            text_add(&each, " X(%s)", model->name);
            files[count++] = (embedded_file){model->path, model->glsl};
        }
    }
    text_add(glsl, "#define EACH_MODEL(X)%s\n", text_string(&each));
    glsl->failed |= each.failed;
    text_free(&each);
    return count;
}

static mpmrt_status generate(world *world) {
    program *program = &world->program;
    const settings *settings = &world->settings;
    program->files = calloc(world->host->models.count + 3, sizeof(embedded_file));
    if (!program->files) {
        return OUT_OF_MEMORY(world->errors);
    }
    int models = write_models(world, &program->models, program->files + 2);
    layout_write_glsl(&world->particles.layout, world->particles.lanes_per_bank, &program->layout);
    text_add(&program->defines,
             "#define DIM %d\n#define BLOCK %d\n#define MARGIN %d\n#define FRACTION_BITS %d\n"
             "#define MAX_MODEL_PARAMS %d\n#define MODEL_COUNT %d\n"
             "#define MATERIAL_COUNT_IS_ONE %s\n",
             settings->dimension, settings->lattice.block, settings->lattice.margin, FRACTION_BITS,
             MAX_MODEL_PARAMS, models, only_material(world) ? "true" : "false");
    program->files[0] = (embedded_file){"generated/layout.glsl", program->layout.chars};
    program->files[1] = (embedded_file){"generated/models.glsl", program->models.chars};
    if (program->defines.failed || program->layout.failed || program->models.failed) {
        program_reset(program);
        return OUT_OF_MEMORY(world->errors);
    }
    return MPMRT_OK;
}

static mpmrt_status compile(world *world, const char *path, const char *defines, kernel **kernel) {
    program *program = &world->program;
    TRY(program->files ? MPMRT_OK : generate(world));
    text all = {0};
    text_add(&all, "%s%s", program->defines.chars, defines);
    mpmrt_status status = text_check(&all, world->errors);
    if (!status) {
        status = kernel_get(world->gpu, (shader){path, all.chars, {program->files}}, kernel);
    }
    text_free(&all);
    return status;
}

/* Assembling a source takes longer than a small substep, so each is remembered by its name. */
static mpmrt_status find(world *world, const char *path, const char *defines, kernel **kernel) {
    list *kernels = &world->program.kernels;
    for (size_t i = 0; i < kernels->count; i++) {
        const cached_kernel *cached = kernels->items[i];
        if (strcmp(cached->path, path) == 0 && strcmp(cached->defines, defines) == 0) {
            *kernel = cached->kernel;
            return MPMRT_OK;
        }
    }
    TRY(compile(world, path, defines, kernel));
    TRY(list_reserve(kernels, world->errors));
    size_t size = strlen(defines) + 1;
    cached_kernel *cached = malloc(sizeof *cached + size);
    if (!cached) {
        return OUT_OF_MEMORY(world->errors);
    }
    cached->path = path;
    cached->kernel = *kernel;
    memcpy(cached->defines, defines, size);
    list_append(kernels, cached);
    return MPMRT_OK;
}

static void bind_world(const world *world, kernel *kernel) {
    const settings *settings = &world->settings;
    double end_cell[3];
    double end_fraction[3];
    for (int axis = 0; axis < 3; axis++) {
        end_fraction[axis] =
            ldexp(modf(settings->lattice.end[axis], &end_cell[axis]), FRACTION_BITS);
    }
    const material *only = only_material(world);
    particles_bind(&world->particles, kernel);
    kernel_bind(kernel, "material_table", &world->material_table);
    kernel_set(kernel, "only_material", only ? only->index : 0);
    kernel_set_all(kernel, "block_span", settings->lattice.block_span);
    kernel_set_all(kernel, "domain_min", settings->domain.min.at);
    kernel_set_all(kernel, "domain_end_cell", end_cell);
    kernel_set_all(kernel, "domain_end_fraction", end_fraction);
    kernel_set(kernel, "dx", settings->dx);
    kernel_set(kernel, "exact_dx", settings->dx);
    kernel_set(kernel, "cell_volume", cell_volume(settings));
    kernel_set(kernel, "dt", 0);
}

mpmrt_status world_kernel(world *world, const char *path, const char *defines, kernel **kernel) {
    TRY(materials_upload(world));
    TRY(find(world, path, defines, kernel));
    bind_world(world, *kernel);
    return MPMRT_OK;
}
