/* Wide buffers, which may be larger than a storage block. A shader declares one with WIDE_BLOCK,
 * and it is then bound by name like a block. NVIDIA's driver reaches it through a pointer, and
 * others through a buffer image. Bound to a true storage block, it shows as much as a block can
 * hold. */
#pragma once

#include "gpu/buffer.h"
#include "gpu/uniform.h"

enum { MAX_WIDE_VIEWS = 12 };

typedef enum wide_access { NOT_WIDE, WIDE_BY_ADDRESS, WIDE_BY_IMAGE } wide_access;

/* How this GPU's shaders reach a wide buffer, and the GLSL that must then begin them. */
wide_access wide_access_of(const gpu *gpu);
const char *wide_glsl(wide_access access);

/* The size of the largest wide buffer, or 0 if the GPU can have none. */
size_t wide_read_limit(gpu *gpu);

/* The wide buffers among a kernel's arguments. */
typedef struct wide_views {
    struct wide_view {
        char block[KERNEL_NAME_SIZE];
        GLint location;
        GLuint buffer;
        GLuint image;        /* during a dispatch */
        GLint host_image[6]; /* what it has replaced in its unit */
    } views[MAX_WIDE_VIEWS];
    int count;
    GLuint in_block[GPU_MAX_BINDINGS]; /* the buffer of each block that cannot hold all of it */
    bool are_used;
} wide_views;

/* Takes note of a kernel's uniform if WIDE_BLOCK has declared it. */
void wide_reflect(wide_views *wide, const kernel_uniform *uniform);

/* Returns whether the kernel has a wide block of that name. */
bool wide_offer(wide_views *wide, const char *block, const buffer *buffer);

/* Takes note of any buffer that is given to one of the kernel's storage blocks. */
static inline void wide_note_block(wide_views *wide, int binding, const buffer *buffer) {
    bool is_cut = buffer->id && buffer->size > buffer->gpu->max_block_bytes;
    wide->in_block[binding] = is_cut ? buffer->id : 0;
    wide->are_used |= is_cut;
}

/* These go around a dispatch of a kernel whose views `are_used`, once its program is in use. */
void wide_attach(gpu *gpu, wide_views *wide);
void wide_detach(gpu *gpu, wide_views *wide);
