#include "gpu/buffer.h"

#include <string.h>

enum { STAGING_BYTES = 4 << 20 };

buffer buffer_named(gpu *gpu, memory_account *account, const char *name) {
    return (buffer){.gpu = gpu, .account = account, .name = name};
}

static void set_size(buffer *buffer, size_t size) {
    memory_account *account = buffer->account;
    if (account) {
        int i = 0;
        while (i < ACCOUNT_LINES - 1 && account->lines[i].name &&
               strcmp(account->lines[i].name, buffer->name) != 0) {
            i++;
        }
        account->lines[i].name = buffer->name;
        account->lines[i].bytes += size - buffer->size;
        account->total += size - buffer->size;
        account->peak = account->total > account->peak ? account->total : account->peak;
    }
    buffer->size = size;
}

static const GladGLContext *bind_for_writing(const buffer *buffer) {
    const GladGLContext *gl = &buffer->gpu->gl;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->id);
    return gl;
}

mpmrt_status buffer_allocate(buffer *buffer, size_t size) {
    gpu *gpu = buffer->gpu;
    buffer_release(buffer);
    size_t minimum = buffer->is_exact ? 4 : 16; /* OpenGL cannot bind an empty buffer */
    size = size < minimum ? minimum : (size + 3) / 4 * 4;
    size_t most = buffer->is_wide ? gpu->max_wide_bytes : gpu->max_block_bytes;
    double room = fmin((double)most, size > (1 << 20) ? gpu_free_bytes(gpu) : 1e9);
    if ((double)size > room) {
        return FAIL(gpu->errors, MPMRT_ERROR_MEMORY,
                    "the %s buffer needs %.0f MB of GPU memory, and can have %.0f MB", buffer->name,
                    (double)size / 1e6, room / 1e6);
    }
    gpu->gl.GenBuffers(1, &buffer->id);
    bind_for_writing(buffer)->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL,
                                         GL_DYNAMIC_COPY);
    mpmrt_status status = gpu_check(gpu);
    if (status) {
        buffer_release(buffer);
        return status;
    }
    set_size(buffer, size);
    buffer_clear(buffer);
    return MPMRT_OK;
}

mpmrt_status buffer_reserve(buffer *buffer, size_t size) {
    return buffer->id && buffer->size >= size ? MPMRT_OK : buffer_allocate(buffer, size);
}

mpmrt_status buffer_reserve_ahead(buffer *buffer, size_t size) {
    size_t ahead = size + size / 8;
    bool has_room = buffer->id && buffer->size >= size;
    return buffer_reserve(buffer, has_room || ahead > buffer->gpu->max_block_bytes ? size : ahead);
}

mpmrt_status buffer_grow(buffer *buffer, size_t size) {
    if (buffer->id && buffer->size >= size) {
        return MPMRT_OK;
    }
    struct buffer grown = buffer_named(buffer->gpu, buffer->account, buffer->name);
    TRY(buffer_allocate(&grown, size));
    if (buffer->id) {
        buffer_copy(&grown, 0, buffer, 0, buffer->size);
    }
    buffer_release(buffer);
    *buffer = grown;
    return MPMRT_OK;
}

void buffer_release(buffer *buffer) {
    if (!buffer->id) {
        return;
    }
    gpu *gpu = buffer->gpu;
    for (int i = 0; i < GPU_MAX_BINDINGS; i++) {
        if (gpu->bound[i] == buffer->id) {
            gpu->bound[i] = 0; /* OpenGL unbinds a deleted buffer, and may reuse its id */
        }
    }
    gpu->gl.DeleteBuffers(1, &buffer->id);
    buffer->id = 0;
    set_size(buffer, 0);
}

void buffer_fill(const buffer *buffer, size_t offset, size_t size, uint32_t word) {
    bind_for_writing(buffer)->ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)offset,
                                                 (GLsizeiptr)size, GL_RED_INTEGER, GL_UNSIGNED_INT,
                                                 &word);
}

void buffer_clear(const buffer *buffer) {
    buffer_fill(buffer, 0, buffer->size, 0);
}

/* One of the GPU's buffers for transfers, which is made at its first use. */
static buffer staging(gpu *gpu, GLuint *id, GLenum usage) {
    if (!*id) {
        gpu->gl.GenBuffers(1, id);
        gpu->gl.BindBuffer(GL_COPY_WRITE_BUFFER, *id);
        gpu->gl.BufferData(GL_COPY_WRITE_BUFFER, STAGING_BYTES, NULL, usage);
    }
    return (buffer){.gpu = gpu, .id = *id};
}

/* Writes go through a part of a staging buffer that no command is using. NVIDIA's driver lets a
 * direct write overtake earlier commands, and may move a buffer that gets many to the host. */
void buffer_write(const buffer *buffer, size_t offset, size_t size, const void *data) {
    gpu *gpu = buffer->gpu;
    struct buffer upload = staging(gpu, &gpu->upload, GL_STREAM_DRAW);
    for (size_t done = 0; done < size; done += STAGING_BYTES) {
        size_t part = size - done < STAGING_BYTES ? size - done : STAGING_BYTES;
        if (gpu->uploaded_bytes + part > STAGING_BYTES) {
            gpu->gl.Finish();
            gpu->uploaded_bytes = 0;
        }
        bind_for_writing(&upload)->BufferSubData(GL_COPY_WRITE_BUFFER,
                                                 (GLintptr)gpu->uploaded_bytes, (GLsizeiptr)part,
                                                 (const char *)data + done);
        buffer_copy(buffer, offset + done, &upload, gpu->uploaded_bytes, part);
        gpu->uploaded_bytes += part;
    }
}

void buffer_copy(const buffer *to, size_t to_offset, const buffer *from, size_t from_offset,
                 size_t size) {
    const GladGLContext *gl = bind_for_writing(to);
    gl->BindBuffer(GL_COPY_READ_BUFFER, from->id);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset,
                          (GLintptr)to_offset, (GLsizeiptr)size);
}

/* Reads go through a staging buffer, because a driver may move a buffer that is often read into
 * host memory, where shaders reach it slowly. */
void buffer_read(const buffer *buffer, size_t offset, size_t size, void *data) {
    gpu *gpu = buffer->gpu;
    const GladGLContext *gl = &gpu->gl;
    struct buffer readback = staging(gpu, &gpu->readback, GL_STREAM_READ);
    for (size_t done = 0; done < size; done += STAGING_BYTES) {
        size_t part = size - done < STAGING_BYTES ? size - done : STAGING_BYTES;
        buffer_copy(&readback, 0, buffer, offset + done, part);
        gl->GetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)part, (char *)data + done);
    }
}

void memory_account_report(const memory_account *account, report *report) {
    for (int i = 0; i < ACCOUNT_LINES; i++) {
        if (account->lines[i].bytes) {
            report_add(report, account->lines[i].name,
                       MPMRT_INTEGER((int64_t)account->lines[i].bytes));
        }
    }
    report_add(report, "total", MPMRT_INTEGER((int64_t)account->total));
    report_add(report, "peak", MPMRT_INTEGER((int64_t)account->peak));
}
