#include "world/held_grid.h"

#include <stdlib.h>

#include "base/array.h"

enum { NODES = 64, PLANE_WORDS = 4, WORD = 4 };

size_t held_block_words(int dimension, bool has_thin_walls) {
    size_t layer = NODES * (size_t)dimension;
    return 1 + layer + (has_thin_walls ? layer + (size_t)NODES * PLANE_WORDS : 0);
}

static size_t bytes_in_use(const held_grid *held) {
    return held->hold.goes_on ? held->count * held->words * WORD : 0;
}

mpmrt_status held_grid_copy(const held_grid *from, held_grid *to) {
    *to = (held_grid){from->hold, to->blocks, from->hold.goes_on ? from->count : 0, from->words};
    if (bytes_in_use(from) > 0) {
        TRY(buffer_allocate(&to->blocks, bytes_in_use(from)));
        buffer_copy(&to->blocks, 0, &from->blocks, 0, bytes_in_use(from));
    }
    return MPMRT_OK;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

mpmrt_status held_grid_download(const held_grid *held, mpmrt_array *rows) {
    size_t count = held->hold.goes_on ? held->count : 0;
    size_t size = held->words * WORD;
    *rows = (mpmrt_array){MPMRT_UINT, count > 0 ? (int)held->words : 1, count};
    TRY(array_allocate(rows, held->blocks.gpu->errors));
    if (count == 0) {
        return MPMRT_OK;
    }
    buffer_read(&held->blocks, 0, count * size, rows->data);
    qsort(rows->data, count, size, compare_numbers);
    return MPMRT_OK;
}

mpmrt_status held_grid_upload(held_grid *held, const mpmrt_array *rows) {
    size_t size = rows->count * array_row_size(rows);
    if (size > 0) {
        TRY(buffer_allocate(&held->blocks, size));
        buffer_write(&held->blocks, 0, size, rows->data);
    }
    held->count = rows->count;
    held->words = (size_t)rows->width;
    return MPMRT_OK;
}
