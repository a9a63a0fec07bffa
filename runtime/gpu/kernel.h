/* Compute programs, whose storage blocks and uniforms are set by name. A name that the source
 * declares is accepted even if the compiler has dropped it; any other name makes the next
 * gpu_check fail. Every dispatch ends with a barrier. */
#pragma once

#include "base/dynarray.h"
#include "base/vector.h"
#include "gpu/buffer.h"
#include "gpu/compiler.h"
#include "gpu/source.h"
#include "gpu/uniform.h"
#include "gpu/wide.h"

typedef struct kernel_block {
    char name[KERNEL_NAME_SIZE];
    GLuint buffer;
    size_t min_bytes;
    GLenum element; /* the element's type if the block is a single unsized array, and else 0 */
    int stride;     /* of that array, in bytes */
} kernel_block;

/* A buffer texture through which a kernel also reads a storage block; see lib/fetch.glsl. */
typedef struct kernel_view {
    char block[KERNEL_NAME_SIZE];
    GLuint buffer;
    GLenum format;
} kernel_view;

typedef struct kernel {
    gpu *gpu;
    char *source;
    GLuint program;
    int group_size;
    size_t part_groups;                    /* the most in one dispatch */
    char name[KERNEL_NAME_SIZE];           /* of its main file, for messages */
    dynarray inactive;                     /* of names that were set, and are declared but unused */
    kernel_block blocks[GPU_MAX_BINDINGS]; /* indexed by binding point */
    kernel_view views[GPU_MAX_VIEWS];      /* indexed by texture unit */
    wide_views wide;
    int block_count, view_count, uniform_count;
    kernel_uniform uniforms[];
} kernel;

/* Compiles a shader, or finds it in the GPU's cache. All callers with the same source share one
 * kernel, so set its arguments again whenever other code may have used it. */
mpmrt_status kernel_get(gpu *gpu, shader shader, kernel **found);

/* Gives the kernel if kernel_get has compiled it, and else NULL. */
kernel *kernel_find(gpu *gpu, shader shader);

/* Has a shader compiled on another thread, so that kernel_get waits less for it. Any error shows
 * only there. Returns NULL if there is nothing to wait for. */
const compilation *kernel_request(gpu *gpu, shader shader);

/* Compiles a kernel that is not shared. The caller frees it. */
mpmrt_status kernel_create(gpu *gpu, shader shader, kernel **created);
void kernel_free(void *kernel);

void kernel_bind(kernel *kernel, const char *block, const buffer *buffer);

/* `values` holds every component of the uniform, with matrices by rows. */
void kernel_set_all(kernel *kernel, const char *uniform, const double *values);
void kernel_set(kernel *kernel, const char *uniform, double value);

/* The lenient forms, for code that gives the same arguments to many kernels: a kernel that does
 * not declare the name ignores it. They return whether the kernel uses the name. */
bool kernel_offer_buffer(kernel *kernel, const char *block, const buffer *buffer);
bool kernel_offer_all(kernel *kernel, const char *uniform, const double *values);
bool kernel_offer(kernel *kernel, const char *uniform, double value);

/* Gives a uniform of up to three Binary64 (numerics/binary64.glsl) the bits of these doubles. */
void kernel_offer_binary64(kernel *kernel, const char *uniform, vector values);

/* Runs at least `threads` threads, each of which gets its number from thread_index(). */
void kernel_run(kernel *kernel, size_t threads);
void kernel_run_groups(kernel *kernel, size_t groups);

/* Has the next run begin with a part of this size. It is for a kernel whose threads may now take
 * much longer than in its last run. */
void kernel_limit_parts(kernel *kernel, size_t threads);
