#include "gpu/wide.h"

#include <string.h>

#include "base/embedded.h"

enum { ELEMENT_BYTES = 16 };

static GLint get_integer(const gpu *gpu, GLenum name) {
    GLint value = 0;
    gpu->gl.GetIntegerv(name, &value);
    return value;
}

wide_access wide_access_of(const gpu *gpu) {
    const GladGLContext *gl = &gpu->gl;
    return gl->NV_shader_buffer_load && gl->NV_gpu_shader5 ? WIDE_BY_ADDRESS : WIDE_BY_IMAGE;
}

const char *wide_glsl(wide_access access) {
    const char *path =
        access == WIDE_BY_ADDRESS ? "gpu/wide_by_address.glsl" : "gpu/wide_by_image.glsl";
    return access == NOT_WIDE ? "" : embedded_find(embedded_shaders, path)->text;
}

/* Shaders count elements in an int. Mesa also counts an image's bytes in one. */
size_t wide_read_limit(gpu *gpu) {
    if (wide_access_of(gpu) == WIDE_BY_ADDRESS) {
        return (size_t)INT32_MAX * ELEMENT_BYTES;
    }
    size_t bytes = (size_t)get_integer(gpu, GL_MAX_TEXTURE_BUFFER_SIZE) * ELEMENT_BYTES;
    bool has_units = get_integer(gpu, GL_MAX_COMPUTE_IMAGE_UNIFORMS) >= MAX_WIDE_VIEWS &&
                     get_integer(gpu, GL_MAX_IMAGE_UNITS) >= MAX_WIDE_VIEWS;
    return !has_units ? 0 : bytes < INT32_MAX ? bytes : INT32_MAX;
}

void wide_reflect(wide_views *wide, const kernel_uniform *uniform) {
    const char *suffix = strrchr(uniform->name, '_');
    bool may_be_view =
        uniform->type == GL_UNSIGNED_INT_VEC2 || uniform->type == GL_UNSIGNED_INT_IMAGE_BUFFER;
    if (may_be_view && suffix && strcmp(suffix, "_wideblock") == 0 &&
        wide->count < MAX_WIDE_VIEWS) {
        struct wide_view *view = &wide->views[wide->count++];
        *view = (struct wide_view){.location = uniform->location};
        memcpy(view->block, uniform->name, (size_t)(suffix - uniform->name));
        wide->are_used = true;
    }
}

bool wide_offer(wide_views *wide, const char *block, const buffer *buffer) {
    for (int i = 0; i < wide->count; i++) {
        if (strcmp(wide->views[i].block, block) == 0) {
            wide->views[i].buffer = buffer->id;
            return true;
        }
    }
    return false;
}

/* A buffer stays resident until it is deleted. */
static void attach_address(const GladGLContext *gl, const struct wide_view *view) {
    GLuint64 address = 0;
    if (gl->IsBuffer(view->buffer)) {
        if (!gl->IsNamedBufferResidentNV(view->buffer)) {
            gl->MakeNamedBufferResidentNV(view->buffer, GL_READ_WRITE);
        }
        gl->GetNamedBufferParameterui64vNV(view->buffer, GL_BUFFER_GPU_ADDRESS_NV, &address);
    }
    gl->Uniform2ui(view->location, (GLuint)address, (GLuint)(address >> 32));
}

/* Only these dispatches use image units, so they put back what a host has there themselves. */
static void attach_image(const gpu *gpu, GLuint unit, struct wide_view *view) {
    static const GLenum bindings[COUNT_OF(view->host_image)] = {
        GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
        GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};
    const GladGLContext *gl = &gpu->gl;
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        gl->GetIntegeri_v(bindings[i], unit, &view->host_image[i]);
    }
    GLint texture = get_integer(gpu, GL_TEXTURE_BINDING_BUFFER);
    gl->GenTextures(1, &view->image);
    gl->BindTexture(GL_TEXTURE_BUFFER, view->image);
    gl->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, gl->IsBuffer(view->buffer) ? view->buffer : 0);
    gl->BindTexture(GL_TEXTURE_BUFFER, (GLuint)texture);
    gl->BindImageTexture(unit, view->image, 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA32UI);
    gl->Uniform1i(view->location, (GLint)unit);
}

void wide_attach(gpu *gpu, wide_views *wide) {
    const GladGLContext *gl = &gpu->gl;
    for (GLuint i = 0; i < GPU_MAX_BINDINGS; i++) {
        if (wide->in_block[i]) {
            gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, wide->in_block[i], 0,
                                (GLsizeiptr)(gpu->max_block_bytes / ELEMENT_BYTES * ELEMENT_BYTES));
            gpu->bound[i] = ~0U; /* matches no buffer, so the next kernel binds afresh */
        }
    }
    for (int i = 0; i < wide->count; i++) {
        if (wide_access_of(gpu) == WIDE_BY_ADDRESS) {
            attach_address(gl, &wide->views[i]);
        } else {
            attach_image(gpu, (GLuint)i, &wide->views[i]);
        }
    }
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS); /* pointers and images each have a bit of their own */
}

void wide_detach(gpu *gpu, wide_views *wide) {
    for (int i = 0; i < wide->count && wide->views[i].image; i++) {
        const GLint *host = wide->views[i].host_image;
        gpu->gl.BindImageTexture((GLuint)i, (GLuint)host[0], host[1], (GLboolean)host[2], host[3],
                                 (GLenum)host[4], (GLenum)host[5]);
        gpu->gl.DeleteTextures(1, &wide->views[i].image);
    }
}
