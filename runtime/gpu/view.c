#include "gpu/view.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *suffix;
    GLenum type, format;
} kinds[] = {
    {"_vec4", GL_SAMPLER_BUFFER, GL_RGBA32F},
    {"_ivec4", GL_INT_SAMPLER_BUFFER, GL_RGBA32I},
    {"_uvec4", GL_UNSIGNED_INT_SAMPLER_BUFFER, GL_RGBA32UI},
    {"_float", GL_SAMPLER_BUFFER, GL_R32F},
    {"_uint", GL_UNSIGNED_INT_SAMPLER_BUFFER, GL_R32UI},
};

void view_reflect(kernel *kernel, const kernel_uniform *uniform) {
    const char *suffix = strrchr(uniform->name, '_');
    for (size_t i = 0; suffix && i < COUNT_OF(kinds); i++) {
        if (uniform->type == kinds[i].type && strcmp(suffix, kinds[i].suffix) == 0 &&
            kernel->view_count < GPU_MAX_VIEWS) {
            kernel_view *view = &kernel->views[kernel->view_count];
            snprintf(view->block, sizeof view->block, "%.*s", (int)(suffix - uniform->name),
                     uniform->name);
            view->format = kinds[i].format;
            kernel->gpu->gl.ProgramUniform1i(kernel->program, uniform->location,
                                             kernel->view_count++);
        }
    }
}

void views_attach(const kernel *kernel, bool attaching) {
    gpu *gpu = kernel->gpu;
    const GladGLContext *gl = &gpu->gl;
    if (kernel->view_count > 0 && attaching) {
        gl->MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    }
    for (int unit = kernel->view_count - 1; unit >= 0; unit--) { /* unit 0 stays the active one */
        const kernel_view *view = &kernel->views[unit];
        if (!gpu->textures[unit]) {
            gl->GenTextures(1, &gpu->textures[unit]);
        }
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gl->BindTexture(GL_TEXTURE_BUFFER, gpu->textures[unit]);
        gl->TexBuffer(GL_TEXTURE_BUFFER, view->format, attaching ? view->buffer : 0);
    }
}
