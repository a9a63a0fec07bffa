/* A script's own buffer: an array of one GLSL type, in the std430 layout. */
#pragma once

#include "base/array.h"
#include "base/registry.h"
#include "gpu/buffer.h"

typedef struct user_buffer {
    buffer buffer;
    const array_type *type;
    int stride;   /* in words, with padding */
    size_t count; /* of rows */
} user_buffer;

extern const object_class user_buffer_class;

/* `contents` is a number of rows of zeros, or an array of their values. */
mpmrt_status user_buffer_create(gpu *gpu, const char *type, mpmrt_value contents,
                                user_buffer **created);

/* Makes a buffer of floats from all the numbers in `rows`, and frees `rows`. */
mpmrt_status user_buffer_take(gpu *gpu, mpmrt_array *rows, user_buffer **created);

/* The words that an element of `width` components takes: std430 pads each three to four. */
static inline int std430_stride(int width) {
    return width % 3 == 0 ? width / 3 * 4 : width;
}

mpmrt_status user_buffer_read(const user_buffer *buffer, mpmrt_array *rows);
mpmrt_status user_buffer_write(const user_buffer *buffer, mpmrt_value rows);

/* `row` is one row, or a number for all of its components. */
mpmrt_status user_buffer_fill(const user_buffer *buffer, mpmrt_value row);

mpmrt_status user_buffer_scan(const user_buffer *buffer);

/* `values` may be NULL. */
mpmrt_status user_buffer_sort(const user_buffer *keys, const user_buffer *values);

/* Allocates the result as one row of doubles. */
mpmrt_status user_buffer_reduce(const user_buffer *buffer, const char *operation, mpmrt_array *row);
