#include "gpu/loan.h"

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

typedef struct loan {
    GLuint token;
    char label[LABEL_SIZE]; /* the token's */
    size_t target_count;
    bool has_begun;

    GLint program, active_texture, textures[GPU_MAX_VIEWS], buffers[COUNT_OF(targets)];
    struct {
        GLint buffer;
        GLint64 start, size;
    } blocks[GPU_MAX_BINDINGS];
} loan;

/* OpenGL has no name for a context. A query is never shared with another, and its label tells it
 * from one of the same name there. */
static void mark_context(const GladGLContext *gl, loan *loan) {
    snprintf(loan->label, sizeof loan->label, "mpmrt %p", (void *)loan);
    gl->GenQueries(1, &loan->token);
    gl->QueryCounter(loan->token, GL_TIMESTAMP); /* its first use creates it */
    gl->ObjectLabel(GL_QUERY, loan->token, -1, loan->label);
}

static bool is_current(const GladGLContext *gl, const loan *loan) {
    char label[LABEL_SIZE] = "";
    if (gl->IsQuery(loan->token)) {
        gl->GetObjectLabel(GL_QUERY, loan->token, sizeof label, NULL, label);
    }
    return strcmp(label, loan->label) == 0;
}

mpmrt_status loan_open(gpu *gpu, mpmrt_gl_loader *load) {
    int version = gladLoadGLContext(&gpu->gl, load);
    if (version < GLAD_MAKE_VERSION(4, 3)) {
        return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                    version ? "the context that is lent has OpenGL %d.%d, and needs 4.3"
                            : "no OpenGL context is current on this thread, so none can be lent",
                    GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    gpu->loan = calloc(1, sizeof *gpu->loan);
    if (!gpu->loan) {
        return OUT_OF_MEMORY(gpu->errors);
    }
    mark_context(&gpu->gl, gpu->loan);
    gpu->loan->target_count = COUNT_OF(targets) - (version < GLAD_MAKE_VERSION(4, 4));
    return MPMRT_OK;
}

void loan_close(gpu *gpu) {
    loan_end(gpu);
    gpu->gl.DeleteBuffers(1, &gpu->readback);
    gpu->gl.DeleteTextures(GPU_MAX_VIEWS, gpu->textures);
    gpu->gl.DeleteQueries(1, &gpu->loan->token);
    free(gpu->loan);
}

static void note_state(gpu *gpu, loan *loan) {
    const GladGLContext *gl = &gpu->gl;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &loan->program);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &loan->active_texture);
    for (GLenum unit = 0; unit < GPU_MAX_VIEWS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_BUFFER, &loan->textures[unit]);
    }
    for (size_t i = 0; i < loan->target_count; i++) {
        gl->GetIntegerv(targets[i].binding, &loan->buffers[i]);
        gl->BindBuffer(targets[i].target, 0);
    }
    for (GLuint i = 0; i < (GLuint)gpu->max_bindings; i++) {
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &loan->blocks[i].buffer);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, i, &loan->blocks[i].start);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, &loan->blocks[i].size);
    }
}

mpmrt_status loan_begin(gpu *gpu) {
    loan *loan = gpu->loan;
    if (loan->has_begun) {
        return MPMRT_OK;
    }
    if (!is_current(&gpu->gl, loan)) {
        return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                    "the OpenGL context that was lent is not current");
    }
    /* OpenGL has no way to put an error back, and it would pass for the runtime's own. */
    GLenum error = gpu->gl.GetError();
    if (error != GL_NO_ERROR) {
        warn(gpu->errors, "the host had left OpenGL error 0x%04x unread", error);
    }
    note_state(gpu, loan);
    gpu->program = ~0U;
    memset(gpu->bound, 0xff, sizeof gpu->bound);
    loan->has_begun = true;
    return MPMRT_OK;
}

void loan_end(gpu *gpu) {
    const GladGLContext *gl = &gpu->gl;
    loan *loan = gpu->loan;
    if (!loan->has_begun) {
        return;
    }
    loan->has_begun = false;
    /* A program that the host had deleted lasted only while it was in use. */
    gl->UseProgram(gl->IsProgram((GLuint)loan->program) ? (GLuint)loan->program : 0);
    for (GLenum unit = 0; unit < GPU_MAX_VIEWS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_BUFFER, (GLuint)loan->textures[unit]);
    }
    gl->ActiveTexture((GLenum)loan->active_texture);
    for (GLuint i = 0; i < (GLuint)gpu->max_bindings; i++) {
        GLuint buffer = (GLuint)loan->blocks[i].buffer;
        if (buffer && loan->blocks[i].size > 0) {
            gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer, loan->blocks[i].start,
                                loan->blocks[i].size);
        } else {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffer);
        }
    }
    for (size_t i = 0; i < loan->target_count; i++) { /* last, since binding a block changes one */
        gl->BindBuffer(targets[i].target, (GLuint)loan->buffers[i]);
    }
}

mpmrt_status loan_fill(gpu *gpu, GLuint hosts, GLuint from, size_t size) {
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
