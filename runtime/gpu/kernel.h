/* Compute programs. Blocks and uniforms are set by name; a name that the compiler has dropped as
 * unused is ignored. Every dispatch ends with a barrier. */
#pragma once

#include "gpu/buffer.h"
#include "gpu/source.h"

enum { KERNEL_NAME_SIZE = 64, GROUPS_PER_ROW = 65535 /* what OpenGL guarantees */ };

typedef struct kernel_uniform {
    char name[KERNEL_NAME_SIZE];
    GLenum type;
    GLint location, count;
    GLint most_count; /* a compiler drops an array's unused end; 0 if its length is unknown */
    bool is_remembered;
    double value[6]; /* the last upload, if it fits: most are set again and again to the same */
} kernel_uniform;

typedef struct kernel_block {
    char name[KERNEL_NAME_SIZE];
    GLuint buffer;
    size_t least_bytes;
    GLenum element; /* the type, if the block is just one array of it; else 0 */
    int stride;     /* of that array, in bytes */
} kernel_block;

/* See gpu/view.h. */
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
    kernel_block blocks[GPU_MAX_BINDINGS]; /* indexed by binding point */
    kernel_view views[GPU_MAX_VIEWS];      /* by texture unit */
    int block_count, view_count, uniform_count;
    kernel_uniform uniforms[];
} kernel;

/* The GPU keeps each program for good, so all who ask for the same source share one kernel: set
 * its arguments anew once anyone else may have run. */
mpmrt_status kernel_get(gpu *gpu, shader shader, kernel **found);

/* A kernel of the caller's own, to free. */
mpmrt_status kernel_create(gpu *gpu, shader shader, kernel **created);
void kernel_free(void *kernel);

void kernel_bind(kernel *kernel, const char *block, const buffer *buffer);

/* `values` holds every component of the uniform, matrices by rows; each is converted. */
void kernel_set_all(kernel *kernel, const char *uniform, const double *values);
void kernel_set(kernel *kernel, const char *uniform, double value);

/* The lenient forms, for code that gives the same arguments to many kernels: a kernel that does
 * not declare the name ignores it. */
void kernel_offer_buffer(kernel *kernel, const char *block, const buffer *buffer);
void kernel_offer_all(kernel *kernel, const char *uniform, const double *values);
void kernel_offer(kernel *kernel, const char *uniform, double value);

/* Runs at least `threads` threads, which find themselves with thread_index(). */
void kernel_run(kernel *kernel, size_t threads);
void kernel_run_groups(kernel *kernel, size_t groups);
