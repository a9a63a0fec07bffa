/* Storage buffers, and an account of their memory by name. */
#pragma once

#include "gpu/gpu.h"

enum { ACCOUNT_LINES = 24 };

typedef struct memory_account {
    struct {
        const char *name;
        size_t bytes;
    } lines[ACCOUNT_LINES];
    size_t total, peak;
} memory_account;

typedef struct buffer {
    gpu *gpu;
    memory_account *account; /* may be NULL */
    const char *name;        /* for messages and the account, which it must outlive */
    GLuint id;
    size_t size;
    bool is_exact; /* never pad it, since a shader may ask for its length */
    bool is_wide;  /* it may be larger than a storage block: see gpu/wide.h */
} buffer;

/* An empty buffer, with no storage yet. */
buffer buffer_named(gpu *gpu, memory_account *account, const char *name);

/* Gives the buffer `size` bytes of zeros. On failure the buffer is left empty. */
mpmrt_status buffer_allocate(buffer *buffer, size_t size);

/* Allocates only if the buffer is smaller than `size`. */
mpmrt_status buffer_reserve(buffer *buffer, size_t size);

/* As buffer_reserve, with an eighth to spare, for a size that creeps upwards. */
mpmrt_status buffer_reserve_ahead(buffer *buffer, size_t size);

/* As buffer_reserve, but keeps the contents. On failure the buffer is unchanged. */
mpmrt_status buffer_grow(buffer *buffer, size_t size);
void buffer_release(buffer *buffer);

static inline void buffer_swap(buffer *a, buffer *b) {
    buffer was_a = *a;
    *a = *b;
    *b = was_a;
}

void buffer_fill(const buffer *buffer, size_t offset, size_t size, uint32_t word);
void buffer_clear(const buffer *buffer);
void buffer_write(const buffer *buffer, size_t offset, size_t size, const void *data);
void buffer_copy(const buffer *to, size_t to_offset, const buffer *from, size_t from_offset,
                 size_t size);

/* Blocks until the GPU has finished all earlier commands. */
void buffer_read(const buffer *buffer, size_t offset, size_t size, void *data);

void memory_account_report(const memory_account *account, report *report);
