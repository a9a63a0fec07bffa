#include "world/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/dither.h"
#include "base/random.h"
#include "constitutive/material_table.h"
#include "constitutive/model_glsl.h"
#include "physics/heat/phases.h"
#include "physics/heat/thermal.h"
#include "scene/force.h"

typedef struct cached_kernel {
    const char *path;
    kernel *kernel;
    char defines[];
} cached_kernel;

void program_reset(program *program) {
    text_free(&program->defines);
    text_free(&program->layout);
    text_free(&program->models);
    text_free(&program->forces);
    text_free(&program->regions);
    list_free(&program->kernels, free);
    list_free(&program->used_models, NULL);
    free(program->files);
    program->files = NULL;
}

static bool is_in_use(const program *program, const model *model) {
    for (size_t i = 0; i < program->used_models.count; i++) {
        if (program->used_models.items[i] == model) {
            return true;
        }
    }
    return false;
}

void program_admit(program *program, const material *material) {
    const thermal *heat = &material->state.values.heat;
    if (!is_in_use(program, material->model) || program->only ||
        is_changeable(&material->phase) > program->changes || softens(heat) > program->softens ||
        is_buoyant(heat) > program->floats) {
        program_reset(program);
    }
}

static mpmrt_status note_materials(world *world) {
    program *program = &world->program;
    program->only = only_material(world);
    program->changes = materials_can_change(&world->materials);
    program->softens = materials_have(world, softens);
    program->floats = materials_have(world, is_buoyant);
    for (size_t i = 0; i < world->materials.count; i++) {
        const material *material = world->materials.items[i];
        if (material->state.used && !is_in_use(program, material->model)) {
            TRY(list_reserve(&program->used_models, world->errors));
            list_append(&program->used_models, (void *)material->model);
        }
    }
    return MPMRT_OK;
}

/* Gives how many models are in use, and lists their files. */
static int write_models(const world *world, text *glsl, embedded_file *files) {
    text each = {0};
    int count = 0;
    for (size_t i = 0; i < world->host->models.count; i++) {
        const model *model = world->host->models.items[i];
        if (is_in_use(&world->program, model)) {
            model_write_glsl(model, &world->particles.layout, glsl);
            text_add(&each, " X(%s)", model->tag);
            files[count++] = code_file(&model->code, model->path);
        }
    }
    text_add(glsl, "#define EACH_MODEL(X)%s\n", text_string(&each));
    varied_write_glsl(&world->particles.layout, glsl);
    glsl->failed |= each.failed;
    text_free(&each);
    return count;
}

static void write_defines(const world *world, int models, text *glsl) {
    const settings *settings = &world->settings;
    const double *period = settings->lattice.period;
    text_add(glsl,
             "#define DIM %d\n#define BLOCK %d\n#define MARGIN %d\n#define FRACTION_BITS %d\n"
             "#define SUPPORT %d\n#define MAX_MODEL_PARAMS %d\n#define MODEL_COUNT %d\n"
             "#define MATERIAL_COUNT_IS_ONE %d\n#define PERIODIC %d\n",
             settings->dimension, settings->lattice.block, settings->lattice.margin, FRACTION_BITS,
             spline_support(settings), MAX_MODEL_PARAMS, models, world->program.only != NULL,
             period[0] + period[1] + period[2] > 0);
    text_add(glsl, "#define CHANGES_MATERIAL %s\n%s", world->program.changes ? "true" : "false",
             world->program.softens ? "#define SOFTENS\n" : "");
}

static mpmrt_status generate(world *world) {
    enum { GENERATED = 4 };
    program *program = &world->program;
    TRY(note_materials(world));
    size_t most = GENERATED + world->host->models.count + world->forces.count;
    embedded_file *files = program->files = calloc(most + 1, sizeof *files);
    if (!files) {
        return OUT_OF_MEMORY(world->errors);
    }
    int models = write_models(world, &program->models, files + GENERATED);
    for (size_t i = 0; i < world->forces.count; i++) {
        const user_glsl *user_glsl = &((const force *)world->forces.items[i])->user_glsl;
        files[GENERATED + (size_t)models + i] = code_file(&user_glsl->code, user_glsl->path);
    }
    forces_write_glsl(world, &program->forces);
    regions_write_glsl(&world->regions, &program->regions);
    layout_write_glsl(&world->particles.layout, world->particles.lanes_per_bank, &program->layout);
    write_defines(world, models, &program->defines);
    files[0] = (embedded_file){"generated/layout.glsl", program->layout.chars};
    files[1] = (embedded_file){"generated/models.glsl", program->models.chars};
    files[2] = (embedded_file){"generated/forces.glsl", program->forces.chars};
    files[3] = (embedded_file){"generated/regions.glsl", program->regions.chars};
    if (program->defines.failed || program->layout.failed || program->models.failed ||
        program->forces.failed || program->regions.failed) {
        program_reset(program);
        return OUT_OF_MEMORY(world->errors);
    }
    return MPMRT_OK;
}

static mpmrt_status compile(world *world, shader shader, kernel **kernel) {
    program *program = &world->program;
    TRY(program->files ? MPMRT_OK : generate(world));
    text all = {0};
    text_add(&all, "%s%s", program->defines.chars, shader.defines);
    shader.defines = all.chars;
    shader.files[1] = program->files;
    mpmrt_status status = text_check(&all, world->errors);
    status = status ? status : kernel_get(world->gpu, shader, kernel);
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
    TRY(compile(world, (shader){path, defines}, kernel));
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
    const material *only = world->program.only;
    particles_bind(&world->particles, kernel);
    kernel_bind(kernel, "material_table", &world->material_table);
    kernel_bind(kernel, "region_numbers", &world->regions.numbers);
    kernel_bind(kernel, "collider_table", &world->collider_table.rows);
    kernel_bind(kernel, "collider_poses", &world->collider_table.poses);
    kernel_set(kernel, "pose_substep", 0);
    kernel_set(kernel, "collider_count", (double)world->colliders.count);
    kernel_set(kernel, "only_material", only ? only->index : 0);
    kernel_set_all(kernel, "block_span", settings->lattice.block_span);
    kernel_set_all(kernel, "period", settings->lattice.period);
    kernel_set_all(kernel, "domain_min", settings->domain.min.at);
    kernel_set_all(kernel, "domain_end_cell", end_cell);
    kernel_set_all(kernel, "domain_end_fraction", end_fraction);
    kernel_set(kernel, "dx", settings->dx);
    kernel_set(kernel, "exact_dx", settings->dx);
    kernel_set(kernel, "cell_volume", cell_volume(settings));
    kernel_set(kernel, "dt", world->last_dt);
    kernel_set(kernel, "time", world->time);
    kernel_set(kernel, "move_dither", dither_at(world->steps));
    kernel_set(kernel, "random_seed", (uint32_t)random_mix((uint64_t)settings->seed, 0));
    forces_bind(world, kernel);
}

mpmrt_status world_kernel(world *world, const char *path, const char *defines, kernel **kernel) {
    TRY(materials_upload(world));
    TRY(find(world, path, defines, kernel));
    bind_world(world, *kernel);
    return MPMRT_OK;
}

mpmrt_status world_kernel_with(world *world, const char *path, const embedded_file *files,
                               kernel **kernel) {
    TRY(materials_upload(world));
    TRY(compile(world, (shader){path, "", {files}}, kernel));
    bind_world(world, *kernel);
    return MPMRT_OK;
}
