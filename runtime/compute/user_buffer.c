#include "compute/user_buffer.h"

#include <stdlib.h>
#include <string.h>

#include "base/params.h"
#include "base/spelling.h"
#include "numerics/reduce.h"
#include "numerics/scan.h"
#include "numerics/sort.h"

enum { WORD = sizeof(uint32_t), MAX_STRIDE = 12 /* of a mat3 */ };

/* ---- Layout ---------------------------------------------------------------------------------- */

/* Where a component is stored in its row. Users give matrices by rows, and GLSL keeps columns. */
static int word_of(const user_buffer *buffer, int component) {
    if (buffer->type->name[0] != 'm') {
        return component;
    }
    int side = buffer->type->width == 9 ? 3 : 2;
    return component % side * (buffer->stride / side) + component / side;
}

static size_t bytes_of(const user_buffer *buffer) {
    return buffer->count * (size_t)buffer->stride * WORD;
}

static errors *errors_of(const user_buffer *buffer) {
    return buffer->buffer.gpu->errors;
}

/* Copies packed rows to or from the start of the buffer, through a copy in the buffer's layout. */
static mpmrt_status transfer(const user_buffer *buffer, mpmrt_array *rows, bool is_upload) {
    size_t bytes = rows->count * (size_t)buffer->stride * WORD;
    bool has_same_layout = buffer->type->name[0] != 'm' && buffer->stride == rows->width;
    uint32_t *staged = has_same_layout ? rows->data : calloc(bytes + 1, 1);
    if (!staged) {
        return OUT_OF_MEMORY(errors_of(buffer));
    }
    if (!is_upload) {
        buffer_read(&buffer->buffer, 0, bytes, staged);
    }
    for (int column = 0; !has_same_layout && column < rows->width; column++) {
        uint32_t *packed = (uint32_t *)rows->data + column;
        uint32_t *padded = staged + word_of(buffer, column);
        for (size_t row = 0; row < rows->count;
             row++, packed += rows->width, padded += buffer->stride) {
            memcpy(is_upload ? padded : packed, is_upload ? packed : padded, WORD);
        }
    }
    if (is_upload) {
        buffer_write(&buffer->buffer, 0, bytes, staged);
    }
    free(has_same_layout ? NULL : staged);
    return MPMRT_OK;
}

/* ---- Contents -------------------------------------------------------------------------------- */

static mpmrt_status convert(const user_buffer *buffer, mpmrt_value given, mpmrt_array *rows) {
    const param data = {"the data", PARAM_VALUE, .meaning = "a list or an array",
                        .kinds = KIND(ARRAY)};
    int dimension = 0;
    TRY(param_store(&data, errors_of(buffer), given, &dimension, &given));
    *rows = (mpmrt_array){buffer->type->scalar, buffer->type->width};
    return array_convert(&given.array, errors_of(buffer), rows);
}

mpmrt_status user_buffer_read(const user_buffer *buffer, mpmrt_array *rows) {
    *rows = (mpmrt_array){buffer->type->scalar, buffer->type->width, buffer->count};
    TRY(array_allocate(rows, errors_of(buffer)));
    mpmrt_status status = transfer(buffer, rows, false);
    if (status) {
        mpmrt_array_free(rows);
    }
    return status;
}

/* Overwrites the buffer's first `count` rows, and refuses data with another number of rows. */
static mpmrt_status store(const user_buffer *buffer, mpmrt_value given, size_t count) {
    mpmrt_array rows;
    TRY(convert(buffer, given, &rows));
    mpmrt_status status = rows.count == count ? transfer(buffer, &rows, true)
                                              : REFUSE(errors_of(buffer),
                                                       "the data has %zu rows of %s, and needs %zu",
                                                       rows.count, buffer->type->name, count);
    mpmrt_array_free(&rows);
    return status;
}

mpmrt_status user_buffer_write(const user_buffer *buffer, mpmrt_value rows) {
    return store(buffer, rows, buffer->count);
}

mpmrt_status user_buffer_fill(const user_buffer *buffer, mpmrt_value row) {
    double repeated[MAX_STRIDE];
    if (row.kind == MPMRT_KIND_NUMBER || row.kind == MPMRT_KIND_INTEGER) {
        for (int i = 0; i < MAX_STRIDE; i++) {
            repeated[i] = row.kind == MPMRT_KIND_NUMBER ? row.number : (double)row.integer;
        }
        row = MPMRT_ARRAY(MPMRT_DOUBLE, buffer->type->width, 1, repeated);
    }
    TRY(buffer->count > 0 ? store(buffer, row, 1) : MPMRT_OK);
    /* Each copy doubles the part that is filled. */
    size_t total = bytes_of(buffer);
    for (size_t done = (size_t)buffer->stride * WORD; done < total; done *= 2) {
        buffer_copy(&buffer->buffer, done, &buffer->buffer, 0,
                    done < total - done ? done : total - done);
    }
    return MPMRT_OK;
}

/* ---- Algorithms ------------------------------------------------------------------------------ */

static mpmrt_status check_scalars(const user_buffer *buffer, const char *what) {
    if (buffer->type->width != 1) {
        return REFUSE(errors_of(buffer),
                      "%s needs a buffer of float, int or uint, and this is of %s", what,
                      buffer->type->name);
    }
    return MPMRT_OK;
}

mpmrt_status user_buffer_scan(const user_buffer *buffer) {
    TRY(check_scalars(buffer, "scan"));
    return scan(&buffer->buffer, buffer->type->scalar, buffer->count);
}

mpmrt_status user_buffer_sort(const user_buffer *keys, const user_buffer *values) {
    TRY(check_scalars(keys, "sort"));
    if (values && (values == keys || values->count != keys->count)) {
        return REFUSE(errors_of(keys), "the values must be another buffer of %zu rows",
                      keys->count);
    }
    return sort(&keys->buffer, keys->type->scalar, keys->count, values ? &values->buffer : NULL,
                values ? values->stride : 0);
}

mpmrt_status user_buffer_reduce(const user_buffer *buffer, const char *operation,
                                mpmrt_array *row) {
    static const char *const names[] = {[REDUCE_SUM] = "sum", "min", "max"};
    int found = FIND_NAMED(errors_of(buffer), "reduction", operation, names);
    if (found < 0) {
        return MPMRT_ERROR_ARGUMENT;
    }
    if (buffer->count == 0 && found != REDUCE_SUM) {
        return REFUSE(errors_of(buffer), "the buffer is empty");
    }
    double results[MAX_STRIDE] = {0};
    mpmrt_array shape = {buffer->type->scalar, buffer->stride, buffer->count};
    TRY(shape.count > 0 ? reduce(&buffer->buffer, shape, (reduction)found, results) : MPMRT_OK);
    *row = (mpmrt_array){MPMRT_DOUBLE, buffer->type->width, 1};
    TRY(array_allocate(row, errors_of(buffer)));
    for (int column = 0; column < row->width; column++) {
        array_set(row, 0, column, results[word_of(buffer, column)]);
    }
    return MPMRT_OK;
}

/* ---- The object ------------------------------------------------------------------------------ */

static mpmrt_status allocate(user_buffer *buffer, mpmrt_value contents) {
    if (contents.kind != MPMRT_KIND_ARRAY) {
        const param rows = {"the number of rows", PARAM_INTEGER, 0, 0, RANGE(0, 1e15), ""};
        int64_t count = 0;
        int dimension = 0;
        TRY(param_store(&rows, errors_of(buffer), contents, &dimension, &count));
        buffer->count = (size_t)count;
        return buffer_allocate(&buffer->buffer, bytes_of(buffer));
    }
    mpmrt_array rows;
    TRY(convert(buffer, contents, &rows));
    buffer->count = rows.count;
    mpmrt_status status = buffer_allocate(&buffer->buffer, bytes_of(buffer));
    status = status ? status : transfer(buffer, &rows, true);
    mpmrt_array_free(&rows);
    return status;
}

static void user_buffer_free(void *object) {
    buffer_release(&((user_buffer *)object)->buffer);
    free(object);
}

mpmrt_status user_buffer_create(gpu *gpu, const char *type, mpmrt_value contents,
                                user_buffer **created) {
    const array_type *found = NULL;
    TRY(array_type_find(gpu->errors, type, &found));
    if (found->scalar == MPMRT_DOUBLE) {
        return REFUSE(gpu->errors, "a buffer holds 32-bit scalars, so it cannot be of %s", type);
    }
    user_buffer *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(gpu->errors);
    }
    *made = (user_buffer){buffer_named(gpu, NULL, found->name), found, std430_stride(found->width)};
    made->buffer.is_exact = true;
    mpmrt_status status = allocate(made, contents);
    if (status) {
        user_buffer_free(made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

static mpmrt_status user_buffer_report(void *object, const char *key, report *report) {
    (void)key;
    const user_buffer *buffer = object;
    report_add(report, "type", MPMRT_TEXT(buffer->type->name));
    report_add(report, "count", MPMRT_INTEGER((int64_t)buffer->count));
    report_add(report, "bytes", MPMRT_INTEGER((int64_t)bytes_of(buffer)));
    return MPMRT_OK;
}

const object_class user_buffer_class = {"buffer", user_buffer_report, NULL, user_buffer_free};

mpmrt_status user_buffer_take(gpu *gpu, mpmrt_array *rows, user_buffer **created) {
    mpmrt_value flat = MPMRT_ARRAY(rows->scalar, 1, rows->count * (size_t)rows->width, rows->data);
    mpmrt_status status = user_buffer_create(gpu, "float", flat, created);
    mpmrt_array_free(rows);
    return status;
}
