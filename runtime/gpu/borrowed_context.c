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
    GLuint token; /* a query object that identifies the context by its label */
    char label[LABEL_SIZE];
    size_t target_count; /* how many of `targets` this version of OpenGL has */
    bool has_begun;

    /* The host's state. */
    GLint program, active_texture, textures[GPU_MAX_VIEWS], buffers[COUNT_OF(targets)];
    struct {
        GLint buffer;
        GLint64 start, size;
    } blocks[GPU_MAX_BINDINGS];
} borrowed_context;

/* OpenGL cannot say which context is current. Contexts never share query objects, so a query with
 * a unique label identifies this one. */
static void create_token(const GladGLContext *gl, borrowed_context *saved) {
    snprintf(saved->label, sizeof saved->label, "mpmrt %p", (void *)saved);
    gl->GenQueries(1, &saved->token);
    gl->QueryCounter(saved->token, GL_TIMESTAMP); /* its first use creates it */
    gl->ObjectLabel(GL_QUERY, saved->token, -1, saved->label);
}

static bool is_current(const GladGLContext *gl, const borrowed_context *saved) {
    char label[LABEL_SIZE] = "";
    if (gl->IsQuery(saved->token)) {
        gl->GetObjectLabel(GL_QUERY, saved->token, sizeof label, NULL, label);
    }
    return strcmp(label, saved->label) == 0;
}

mpmrt_status borrowed_context_open(gpu *gpu, mpmrt_gl_loader *load) {
    int version = gladLoadGLContext(&gpu->gl, load);
    if (version == 0) {
        return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                    "no OpenGL context is current on this thread, so none can be lent");
    }
    if (version < GLAD_MAKE_VERSION(4, 3)) {
        return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                    "the context that is lent has OpenGL %d.%d, and needs 4.3",
                    GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    gpu->borrowed_context = calloc(1, sizeof *gpu->borrowed_context);
    if (!gpu->borrowed_context) {
        return OUT_OF_MEMORY(gpu->errors);
    }
    create_token(&gpu->gl, gpu->borrowed_context);
    gpu->borrowed_context->target_count = COUNT_OF(targets) - (version < GLAD_MAKE_VERSION(4, 4));
    return MPMRT_OK;
}

void borrowed_context_close(gpu *gpu) {
    borrowed_context_end(gpu);
    gpu->gl.DeleteBuffers(2, (GLuint[]){gpu->readback, gpu->upload});
    gpu->gl.DeleteTextures(GPU_MAX_VIEWS, gpu->textures);
    gpu->gl.DeleteQueries(1, &gpu->borrowed_context->token);
    free(gpu->borrowed_context);
}

static void save_host_state(gpu *gpu, borrowed_context *saved) {
    const GladGLContext *gl = &gpu->gl;
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &saved->active_texture);
    for (GLenum unit = 0; unit < GPU_MAX_VIEWS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_BUFFER, &saved->textures[unit]);
    }
    for (size_t i = 0; i < saved->target_count; i++) {
        gl->GetIntegerv(targets[i].binding, &saved->buffers[i]);
        gl->BindBuffer(targets[i].target, 0);
    }
    for (GLuint i = 0; i < (GLuint)gpu->max_bindings; i++) {
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &saved->blocks[i].buffer);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, i, &saved->blocks[i].start);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, &saved->blocks[i].size);
    }
}

mpmrt_status borrowed_context_begin(gpu *gpu) {
    borrowed_context *saved = gpu->borrowed_context;
    if (saved->has_begun) {
        return MPMRT_OK;
    }
    if (!is_current(&gpu->gl, saved)) {
        return FAIL(gpu->errors, MPMRT_ERROR_NO_OPENGL,
                    "the OpenGL context that was lent is not current");
    }
    /* An error that the host left would pass for the runtime's own, and cannot be put back. */
    GLenum error = gpu->gl.GetError();
    if (error != GL_NO_ERROR) {
        warn(gpu->errors, "the host had left OpenGL error 0x%04x unread", error);
    }
    save_host_state(gpu, saved);
    gpu->program = ~0U; /* matches no object, so everything is bound afresh */
    memset(gpu->bound, 0xff, sizeof gpu->bound);
    saved->has_begun = true;
    return MPMRT_OK;
}

void borrowed_context_end(gpu *gpu) {
    const GladGLContext *gl = &gpu->gl;
    borrowed_context *saved = gpu->borrowed_context;
    if (!saved->has_begun) {
        return;
    }
    saved->has_begun = false;
    /* A program that the host had deleted lasted only while it was in use. */
    gl->UseProgram(gl->IsProgram((GLuint)saved->program) ? (GLuint)saved->program : 0);
    for (GLenum unit = 0; unit < GPU_MAX_VIEWS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_BUFFER, (GLuint)saved->textures[unit]);
    }
    gl->ActiveTexture((GLenum)saved->active_texture);
    for (GLuint i = 0; i < (GLuint)gpu->max_bindings; i++) {
        GLuint buffer = (GLuint)saved->blocks[i].buffer;
        if (buffer && saved->blocks[i].size > 0) {
            gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer, saved->blocks[i].start,
                                saved->blocks[i].size);
        } else {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffer);
        }
    }
    /* The targets come last, since binding a block also binds GL_SHADER_STORAGE_BUFFER. */
    for (size_t i = 0; i < saved->target_count; i++) {
        gl->BindBuffer(targets[i].target, (GLuint)saved->buffers[i]);
    }
}

mpmrt_status borrowed_context_fill(gpu *gpu, GLuint to, GLuint from, size_t size) {
    const GladGLContext *gl = &gpu->gl;
    GLint64 room = 0;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to);
    if (gl->GetError() != GL_NO_ERROR || to == 0) {
        return REFUSE(gpu->errors, "%u is not the name of an OpenGL buffer", to);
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
