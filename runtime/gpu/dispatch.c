/* Runs kernels. A desktop resets a GPU that stays in one dispatch for about two seconds, so a run
 * that is not known to be short goes in parts, each sized by the time of the one before. */
#include "gpu/kernel.h"
#include "os/os.h"

enum {
    GROUPS_PER_ROW = 65535, /* the most that OpenGL guarantees along one axis */
    LEAST_PART_GROUPS = 16,
    MOST_GROWTH = 4, /* from one part to the next, since the next one's threads may do more */
};

/* Views are detached after each dispatch, so that no texture keeps a deleted buffer alive. */
static void attach_views(kernel *kernel, bool attaching) {
    gpu *gpu = kernel->gpu;
    const GladGLContext *gl = &gpu->gl;
    if (kernel->wide.are_used) {
        (attaching ? wide_attach : wide_detach)(gpu, &kernel->wide);
    }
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

static const GladGLContext *activate(kernel *kernel) {
    gpu *gpu = kernel->gpu;
    if (gpu->program != kernel->program) {
        gpu->program = kernel->program;
        gpu->gl.UseProgram(kernel->program);
    }
    for (int i = 0; i < kernel->block_count; i++) {
        if (gpu->bound[i] != kernel->blocks[i].buffer) {
            gpu->bound[i] = kernel->blocks[i].buffer;
            gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)i, gpu->bound[i]);
        }
    }
    return &gpu->gl;
}

static void dispatch(kernel *kernel, size_t groups) {
    size_t rows = (groups + GROUPS_PER_ROW - 1) / GROUPS_PER_ROW;
    kernel->gpu->gl.DispatchCompute((GLuint)((groups + rows - 1) / rows), (GLuint)rows, 1);
}

/* A part has whole rows, or else its last row would run into the next part. */
static void size_parts(kernel *kernel, double groups) {
    size_t whole = (size_t)fmax(groups, LEAST_PART_GROUPS);
    kernel->part_groups = whole > GROUPS_PER_ROW ? whole - whole % GROUPS_PER_ROW : whole;
}

void kernel_limit_parts(kernel *kernel, size_t threads) {
    size_parts(kernel, (double)threads / kernel->group_size);
}

static void dispatch_in_parts(kernel *kernel, size_t groups) {
    gpu *gpu = kernel->gpu;
    size_t done = 0;
    gpu->gl.Finish();
    while (groups - done > kernel->part_groups) {
        double start = os_seconds();
        dispatch(kernel, kernel->part_groups);
        gpu->gl.Finish();
        done += kernel->part_groups;
        double growth = fmin(gpu->part_seconds / (os_seconds() - start), MOST_GROWTH);
        size_parts(kernel, growth * (double)kernel->part_groups);
        kernel_offer(kernel, "groups_before", (double)done);
    }
    dispatch(kernel, groups - done);
    kernel_offer(kernel, "groups_before", 0);
}

void kernel_run_groups(kernel *kernel, size_t groups) {
    if (groups == 0) {
        return;
    }
    const GladGLContext *gl = activate(kernel);
    attach_views(kernel, true);
    /* Only a shader that counts its groups with numerics/dispatch.glsl can go in parts. */
    if (groups > kernel->part_groups && kernel_offer(kernel, "groups_before", 0)) {
        dispatch_in_parts(kernel, groups);
    } else {
        dispatch(kernel, groups);
    }
    attach_views(kernel, false);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void kernel_run(kernel *kernel, size_t threads) {
    size_t size = (size_t)kernel->group_size;
    kernel_run_groups(kernel, (threads + size - 1) / size);
}
