#include "gpu/kernel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/scratch.h"
#include "gpu/buffer_view.h"
#include "gpu/code.h"
#include "os/os.h"

/* ---- Compiling ------------------------------------------------------------------------------- */

/* Saves the assembled source, for `make lint` and for debugging. */
static void dump_source(const source *source) {
    const char *folder = getenv("MPMRT_DUMP_SHADERS");
    if (!folder) {
        return;
    }
    uint64_t hash = 0;
    for (const char *c = source->glsl.chars; *c; c++) {
        hash = random_mix(hash, (uint64_t)*c);
    }
    const char *name = source_name(source);
    const char *slash = strrchr(name, '/');
    char path[4096];
    snprintf(path, sizeof path, "%s/%016llx-%s", folder, (unsigned long long)hash,
             slash ? slash + 1 : name);
    FILE *file = os_open(path, OS_WRITE);
    if (file) {
        fputs(source->glsl.chars, file);
        fclose(file);
    }
}

static mpmrt_status link_program(gpu *gpu, const source *source, GLuint *program) {
    const GladGLContext *gl = &gpu->gl;
    *program = compiler_link(gpu, source->glsl.chars);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(*program, GL_LINK_STATUS, &linked);
    if (linked) {
        return MPMRT_OK;
    }
    char log[8192] = "";
    gl->GetProgramInfoLog(*program, sizeof log, NULL, log);
    gl->DeleteProgram(*program);
    source_explain(source, gpu->errors, log);
    return MPMRT_ERROR_DEVICE;
}

static int count_resources(gpu *gpu, GLuint program, GLenum interface) {
    GLint count = 0;
    gpu->gl.GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static GLint property(const kernel *kernel, GLenum interface, GLuint index, GLenum name) {
    GLint value = 0;
    kernel->gpu->gl.GetProgramResourceiv(kernel->program, interface, index, 1, &name, 1, NULL,
                                         &value);
    return value;
}

static void reflect_block(kernel *kernel, GLuint index) {
    const GladGLContext *gl = &kernel->gpu->gl;
    const GLenum blocks = GL_SHADER_STORAGE_BLOCK;
    kernel_block *block = &kernel->blocks[index];
    gl->GetProgramResourceName(kernel->program, blocks, index, KERNEL_NAME_SIZE, NULL, block->name);
    gl->ShaderStorageBlockBinding(kernel->program, index, index);
    block->min_bytes = (size_t)property(kernel, blocks, index, GL_BUFFER_DATA_SIZE);
    if (property(kernel, blocks, index, GL_NUM_ACTIVE_VARIABLES) != 1) {
        return;
    }
    GLuint member = (GLuint)property(kernel, blocks, index, GL_ACTIVE_VARIABLES);
    if (property(kernel, GL_BUFFER_VARIABLE, member, GL_OFFSET) == 0 &&
        property(kernel, GL_BUFFER_VARIABLE, member, GL_ARRAY_SIZE) == 0) {
        block->element = (GLenum)property(kernel, GL_BUFFER_VARIABLE, member, GL_TYPE);
        block->stride = property(kernel, GL_BUFFER_VARIABLE, member, GL_ARRAY_STRIDE);
    }
}

static void reflect_view(kernel *kernel, const kernel_uniform *uniform) {
    GLenum format = buffer_view_format(uniform->name, uniform->type);
    if (format && kernel->view_count < GPU_MAX_VIEWS) {
        kernel_view *view = &kernel->views[kernel->view_count];
        memcpy(view->block, uniform->name, sizeof view->block);
        *strrchr(view->block, '_') = '\0';
        view->format = format;
        kernel->gpu->gl.ProgramUniform1i(kernel->program, uniform->location, kernel->view_count++);
    }
}

static void reflect(kernel *kernel) {
    const GladGLContext *gl = &kernel->gpu->gl;
    GLint group[3];
    gl->GetProgramiv(kernel->program, GL_COMPUTE_WORK_GROUP_SIZE, group);
    kernel->group_size = group[0] * group[1] * group[2];
    for (GLuint i = 0; i < (GLuint)kernel->block_count; i++) {
        reflect_block(kernel, i);
    }
    for (GLuint i = 0; i < (GLuint)kernel->uniform_count; i++) {
        kernel_uniform *uniform = &kernel->uniforms[i];
        gl->GetActiveUniform(kernel->program, i, KERNEL_NAME_SIZE, NULL, &uniform->count,
                             &uniform->type, uniform->name);
        uniform->program = kernel->program;
        uniform->location = gl->GetUniformLocation(kernel->program, uniform->name);
        uniform->declared_count = uniform->count;
        char *subscript = strrchr(uniform->name, '[');
        if (subscript &&
            strcmp(subscript, "[0]") == 0) { /* OpenGL names an array by this element */
            uniform->declared_count = 0;
            *subscript = '\0';
        }
        reflect_view(kernel, uniform);
        wide_reflect(&kernel->wide, uniform);
    }
}

static mpmrt_status compile(gpu *gpu, source *source, kernel **compiled) {
    dump_source(source);
    GLuint program = 0;
    TRY(link_program(gpu, source, &program));
    int blocks = count_resources(gpu, program, GL_SHADER_STORAGE_BLOCK);
    int uniforms = count_resources(gpu, program, GL_UNIFORM);
    if (blocks > gpu->max_bindings) {
        gpu->gl.DeleteProgram(program);
        return FAIL(gpu->errors, MPMRT_ERROR_DEVICE, "%s uses %d storage blocks, and may use %d",
                    source_name(source), blocks, gpu->max_bindings);
    }
    kernel *kernel = calloc(1, sizeof *kernel + (size_t)uniforms * sizeof(kernel_uniform));
    if (!kernel) {
        gpu->gl.DeleteProgram(program);
        return OUT_OF_MEMORY(gpu->errors);
    }
    *kernel = (struct kernel){gpu, source->glsl.chars, program, .block_count = blocks,
                              .uniform_count = uniforms};
    kernel->inactive = DYNARRAY_OF(char[KERNEL_NAME_SIZE]);
    snprintf(kernel->name, sizeof kernel->name, "%s", source_name(source));
    source->glsl = (text){0};
    reflect(kernel);
    kernel_limit_parts(kernel, gpu->first_part_threads);
    *compiled = kernel;
    return MPMRT_OK;
}

static kernel *find_compiled(const gpu *gpu, const source *source) {
    FOR_EACH(kernel, each, &gpu->kernels) {
        if (strcmp(each->source, source->glsl.chars) == 0) {
            return each;
        }
    }
    return NULL;
}

static mpmrt_status find_or_compile(gpu *gpu, source *source, kernel **found) {
    kernel *known = find_compiled(gpu, source);
    if (known) {
        *found = known;
        return MPMRT_OK;
    }
    TRY(list_reserve(&gpu->kernels, gpu->errors));
    TRY(compile(gpu, source, found));
    list_append(&gpu->kernels, *found);
    return MPMRT_OK;
}

static mpmrt_status build(gpu *gpu, shader shader, bool is_shared, kernel **built) {
    source source;
    mpmrt_status status = source_assemble(&source, gpu->errors, shader, gpu->has_cpu_shaders);
    if (!status) {
        status = is_shared ? find_or_compile(gpu, &source, built) : compile(gpu, &source, built);
    }
    source_free(&source);
    return status;
}

mpmrt_status kernel_get(gpu *gpu, shader shader, kernel **found) {
    return build(gpu, shader, true, found);
}

kernel *kernel_find(gpu *gpu, shader shader) {
    SCOPED(source_free) source source = {0};
    bool has_failed = source_assemble(&source, gpu->errors, shader, gpu->has_cpu_shaders);
    return has_failed ? NULL : find_compiled(gpu, &source);
}

const compilation *kernel_request(gpu *gpu, shader shader) {
    SCOPED(source_free) source source = {0};
    if (source_assemble(&source, gpu->errors, shader, gpu->has_cpu_shaders) ||
        find_compiled(gpu, &source)) {
        return NULL;
    }
    dump_source(&source);
    return compiler_request(gpu, source.glsl.chars);
}

mpmrt_status kernel_create(gpu *gpu, shader shader, kernel **created) {
    return build(gpu, shader, false, created);
}

void kernel_free(void *object) {
    kernel *kernel = object;
    if (kernel->gpu->program == kernel->program) {
        kernel->gpu->program = 0;
        kernel->gpu->gl.UseProgram(0);
    }
    kernel->gpu->gl.DeleteProgram(kernel->program);
    dynarray_free(&kernel->inactive);
    free(kernel->source);
    free(kernel);
}

/* ---- Arguments ------------------------------------------------------------------------------- */

/* Each batch of substeps looks up hundreds of names, and most differ in their first letter. */
static bool is_named(const char *name, const char *wanted) {
    return name[0] == wanted[0] && strcmp(name, wanted) == 0;
}

bool kernel_offer_buffer(kernel *kernel, const char *block, const buffer *buffer) {
    bool is_active = wide_offer(&kernel->wide, block, buffer);
    for (int i = 0; i < kernel->block_count; i++) {
        if (is_named(kernel->blocks[i].name, block)) {
            kernel->blocks[i].buffer = buffer->id;
            wide_note_block(&kernel->wide, i, buffer);
            is_active = true;
        }
    }
    for (int i = 0; i < kernel->view_count; i++) {
        if (is_named(kernel->views[i].block, block)) {
            kernel->views[i].buffer = buffer->id;
            is_active = true;
        }
    }
    return is_active;
}

bool kernel_offer_all(kernel *kernel, const char *uniform, const double *values) {
    for (int i = 0; i < kernel->uniform_count; i++) {
        if (is_named(kernel->uniforms[i].name, uniform)) {
            uniform_upload(kernel->gpu, &kernel->uniforms[i], values);
            return true;
        }
    }
    return false;
}

bool kernel_offer(kernel *kernel, const char *uniform, double value) {
    return kernel_offer_all(kernel, uniform, &value);
}

void kernel_offer_binary64(kernel *kernel, const char *uniform, vector values) {
    uint32_t w[6];
    memcpy(w, values.at, sizeof w);
    kernel_offer_all(kernel, uniform, (double[]){w[0], w[1], w[2], w[3], w[4], w[5]});
}

/* Drivers do not report unused names, so such a name is looked up in the source, once. */
static void check_declared(kernel *kernel, const char *keyword, const char *name) {
    char(*inactive)[KERNEL_NAME_SIZE] = kernel->inactive.items;
    for (size_t i = 0; i < kernel->inactive.count; i++) {
        if (is_named(inactive[i], name)) {
            return;
        }
    }
    char copy[KERNEL_NAME_SIZE] = "";
    snprintf(copy, sizeof copy, "%s", name);
    gpu *gpu = kernel->gpu;
    if (code_declaration(&(code){kernel->source}, keyword, name).length > 0) {
        dynarray_add(&kernel->inactive, copy); /* if this fails, the search is only repeated */
    } else if (!gpu->misuse[0]) {
        snprintf(gpu->misuse, sizeof gpu->misuse, "%s declares no %s named '%s'", kernel->name,
                 keyword, copy);
    }
}

void kernel_bind(kernel *kernel, const char *block, const buffer *buffer) {
    if (!kernel_offer_buffer(kernel, block, buffer)) {
        check_declared(kernel, "buffer", block);
    }
}

void kernel_set_all(kernel *kernel, const char *uniform, const double *values) {
    if (!kernel_offer_all(kernel, uniform, values)) {
        check_declared(kernel, "uniform", uniform);
    }
}

void kernel_set(kernel *kernel, const char *uniform, double value) {
    kernel_set_all(kernel, uniform, &value);
}
