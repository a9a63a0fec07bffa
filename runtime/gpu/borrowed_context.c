#include "gpu/borrowed_context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From OpenGL 4.4 on, a timer's result goes to the buffer that is bound there. */
enum { QUERY_BUFFER = 0x9192, QUERY_BUFFER_BINDING = 0x9193 };

static const struct {
    GLenum target, binding;
} targets[] = {{GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
               {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
               {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
               {QUERY_BUFFER, QUERY_BUFFER_BINDING}};

enum { LABEL_SIZE = 32 };

typedef struct borrowed_context {
    GLuint token;
    char label[LABEL_SIZE]; /* the token's */
    size_t target_count;
    bool has_begun;

    GLint program, active_texture, textures[GPU_MAX_VIEWS], buffers[COUNT_OF(targets)];
    struct {
        GLint buffer;
        GLint64 start, size;
    } blocks[GPU_MAX_BINDINGS];
} borrowed_context;

/* OpenGL has no name for a context. A query is never shared with another, and its label tells it
 * from one of the same name there. */
static void mark_context(const GladGLContext *gl, borrowed_context *borrowed_context) {
    snprintf(borrowed_context->label, sizeof borrowed_context->label, "mpmrt %p",
             (void *)borrowed_context);
    gl->GenQueries(1, &borrowed_context->token);
    gl->QueryCounter(borrowed_context->token, GL_TIMESTAMP); /* its first use creates it */
    gl->ObjectLabel(GL_QUERY, borrowed_context->token, -1, borrowed_context->label);
}

static bool is_current(const GladGLContext *gl, const borrowed_context *borrowed_context) {
    char label[LABEL_SIZE] = "";
    if (gl->IsQuery(borrowed_context->token)) {
        gl->GetObjectLabel(GL_QUERY, borrowed_context->token, sizeof label, NULL, label);
    }
    return strcmp(label, borrowed_context->label) == 0;
}

mpmrt_status borrowed_context_open(gpu *gpu, mpmrt_gl_loader *load) {
    int version = gladLoadGLContext(&gpu->gl, load);
    if (version < GLAD_MAKE_VERSION(4, 3)) {
        return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                    version ? "the context that is lent has OpenGL %d.%d, and needs 4.3"
                            : "no OpenGL context is current on this thread, so none can be lent",
                    GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    gpu->borrowed_context = calloc(1, sizeof *gpu->borrowed_context);
    if (!gpu->borrowed_context) {
        return OUT_OF_MEMORY(gpu->errors);
    }
    mark_context(&gpu->gl, gpu->borrowed_context);
    gpu->borrowed_context->target_count = COUNT_OF(targets) - (version < GLAD_MAKE_VERSION(4, 4));
    return MPMRT_OK;
}

void borrowed_context_close(gpu *gpu) {
    borrowed_context_end(gpu);
    gpu->gl.DeleteBuffers(1, &gpu->readback);
    gpu->gl.DeleteTextures(GPU_MAX_VIEWS, gpu->textures);
    gpu->gl.DeleteQueries(1, &gpu->borrowed_context->token);
    free(gpu->borrowed_context);
}

static void note_state(gpu *gpu, borrowed_context *borrowed_context) {
    const GladGLContext *gl = &gpu->gl;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &borrowed_context->program);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &borrowed_context->active_texture);
    for (GLenum unit = 0; unit < GPU_MAX_VIEWS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_BUFFER, &borrowed_context->textures[unit]);
    }
    for (size_t i = 0; i < borrowed_context->target_count; i++) {
        gl->GetIntegerv(targets[i].binding, &borrowed_context->buffers[i]);
        gl->BindBuffer(targets[i].target, 0);
    }
    for (GLuint i = 0; i < (GLuint)gpu->max_bindings; i++) {
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &borrowed_context->blocks[i].buffer);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, i, &borrowed_context->blocks[i].start);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, &borrowed_context->blocks[i].size);
    }
}

mpmrt_status borrowed_context_begin(gpu *gpu) {
    borrowed_context *borrowed_context = gpu->borrowed_context;
    if (borrowed_context->has_begun) {
        return MPMRT_OK;
    }
    if (!is_current(&gpu->gl, borrowed_context)) {
        return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                    "the OpenGL context that was lent is not current");
    }
    /* OpenGL has no way to put an error back, and it would pass for the runtime's own. */
    GLenum error = gpu->gl.GetError();
    if (error != GL_NO_ERROR) {
        warn(gpu->errors, "the host had left OpenGL error 0x%04x unread", error);
    }
    note_state(gpu, borrowed_context);
    gpu->program = ~0U;
    memset(gpu->bound, 0xff, sizeof gpu->bound);
    borrowed_context->has_begun = true;
    return MPMRT_OK;
}

void borrowed_context_end(gpu *gpu) {
    const GladGLContext *gl = &gpu->gl;
    borrowed_context *borrowed_context = gpu->borrowed_context;
    if (!borrowed_context->has_begun) {
        return;
    }
    borrowed_context->has_begun = false;
    /* A program that the host had deleted lasted only while it was in use. */
    gl->UseProgram(
        gl->IsProgram((GLuint)borrowed_context->program) ? (GLuint)borrowed_context->program : 0);
    for (GLenum unit = 0; unit < GPU_MAX_VIEWS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_BUFFER, (GLuint)borrowed_context->textures[unit]);
    }
    gl->ActiveTexture((GLenum)borrowed_context->active_texture);
    for (GLuint i = 0; i < (GLuint)gpu->max_bindings; i++) {
        GLuint buffer = (GLuint)borrowed_context->blocks[i].buffer;
        if (buffer && borrowed_context->blocks[i].size > 0) {
            gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer,
                                borrowed_context->blocks[i].start,
                                borrowed_context->blocks[i].size);
        } else {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffer);
        }
    }
    for (size_t i = 0; i < borrowed_context->target_count;
         i++) { /* last, since binding a block changes one */
        gl->BindBuffer(targets[i].target, (GLuint)borrowed_context->buffers[i]);
    }
}

mpmrt_status borrowed_context_fill(gpu *gpu, GLuint hosts, GLuint from, size_t size) {
    const GladGLContext *gl = &gpu->gl;
    GLint64 room = 0;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, hosts);
    if (gl->GetError() != GL_NO_ERROR || hosts == 0) {
        return REFUSE(gpu->errors, "%u is not the name of an OpenGL buffer", hosts);
    }
    gl->GetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &room);
    if ((size_t)room < size) {
        gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
    }
    mpmrt_status status = gpu_check(gpu);
    if (!status) {
        gl->BindBuffer(GL_COPY_READ_BUFFER, from);
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)size);
        status = gpu_check(gpu);
    }
    return status != MPMRT_ERROR_DEVICE
               ? status
               : REFUSE(gpu->errors,
                        "the OpenGL buffer is mapped, or is immutable and holds less "
                        "than the %zu bytes that are needed",
                        size);
}
