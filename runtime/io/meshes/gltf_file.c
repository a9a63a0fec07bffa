#include "io/meshes/gltf_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "io/base64.h"
#include "os/os.h"

enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT32 }; /* componentType's values */

size_t gltf_size(const json_t *object, const char *key) {
    const json_t *member = GET(object, key);
    double number = json_number_value(member);
    bool is_valid = !member || (json_is_number(member) && scalar_holds(MPMRT_UINT, number));
    return is_valid ? (size_t)number : UINT32_MAX;
}

mpmrt_status gltf_item(const gltf *file, const char *list, const json_t *index, json_t **item) {
    double number = json_is_number(index) ? json_number_value(index) : -1;
    *item = scalar_holds(MPMRT_UINT, number) ? json_array_get(GET(file->root, list), (size_t)number)
                                             : NULL;
    return json_is_object(*item) ? MPMRT_OK : DAMAGED(file, "one of its %s is missing", list);
}

/* ---- Opening --------------------------------------------------------------------------------- */

/* A GLB chunk is a 32-bit length, a 32-bit type and then its bytes. */
static mpmrt_status take_chunk(const input *input, bytes *rest, bytes *chunk) {
    uint32_t length = 0;
    memcpy(&length, rest->at, rest->size < 8 ? 0 : sizeof length);
    if (rest->size < 8 + (size_t)length) {
        return BAD_FILE(input, "the file is cut off");
    }
    *chunk = (bytes){rest->at + 8, length};
    *rest = (bytes){chunk->at + length, rest->size - 8 - length};
    return MPMRT_OK;
}

mpmrt_status gltf_open(input *input, gltf *file) {
    *file = (gltf){input};
    if (path_sandbox_is_on(input->sandbox)) {
        return BAD_FILE(input, "the sandbox reads no glTF, which can name any other file; save it "
                               "as OBJ, PLY or STL");
    }
    bytes text = {input->next, input->size - (size_t)(input->next - input->bytes)};
    bool is_binary = input->size >= 12 && memcmp(input->bytes, "glTF", 4) == 0;
    if (is_binary && input->bytes[4] == 2) {
        bytes rest = {input->bytes + 12, input->size - 12};
        TRY(take_chunk(input, &rest, &text));
        TRY(rest.size > 0 ? take_chunk(input, &rest, &file->embedded) : MPMRT_OK);
    }
    json_error_t error;
    size_t flags = JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    file->root = json_loadb(text.at, strnlen(text.at, text.size), flags, &error);
    if (!file->root && (!is_binary || input->bytes[4] == 2)) {
        return BAD_INPUT(input, is_binary || error.line < 0 ? 0 : (size_t)error.line,
                         "it is cut off, damaged or of another format: %s", error.text);
    }
    const json_t *version = GET(GET(file->root, "asset"), "version");
    if (!json_is_string(version) || json_string_value(version)[0] != '2') {
        return BAD_FILE(input, "it is not glTF 2.0; convert it to that");
    }
    size_t count = json_array_size(GET(file->root, "buffers"));
    file->buffers = calloc(count + 1, sizeof *file->buffers);
    return file->buffers ? MPMRT_OK : OUT_OF_MEMORY(input->errors);
}

void gltf_close(gltf *file) {
    size_t count = json_array_size(GET(file->root, "buffers"));
    for (size_t i = 0; file->buffers && i < count; i++) {
        free(file->buffers[i].at);
    }
    free(file->buffers);
    json_decref(file->root);
}

/* ---- Buffers --------------------------------------------------------------------------------- */

static void decode_percents(char *text) {
    for (const char *from = text; (*text = *from); text++, from++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *text = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        }
    }
}

static mpmrt_status keep_bytes(input *input, void *result) {
    *(bytes *)result = (bytes){input->bytes, input->size};
    input->bytes = NULL;
    return MPMRT_OK;
}

static mpmrt_status load_buffer(const input *input, const char *uri, bytes *buffer) {
    const char *data = strncmp(uri, "data:", 5) == 0 ? strstr(uri, ";base64,") : NULL;
    if (data) {
        buffer->at = strdup(data + strlen(";base64,"));
        buffer->size = buffer->at ? base64_decode(buffer->at) : 0;
        return buffer->at ? MPMRT_OK : OUT_OF_MEMORY(input->errors);
    }
    bool is_absolute = *uri == '/' || os_root_length(uri) > 0;
    int folder = is_absolute ? 0 : (int)strlen(input->path);
    while (folder > 0 && !strchr(os_separators, input->path[folder - 1])) {
        folder--;
    }
    char path[OS_PATH_SIZE];
    if (snprintf(path, sizeof path, "%.*s%s", folder, input->path, uri) >= OS_PATH_SIZE) {
        return BAD_FILE(input, "the path of one of its buffers is too long");
    }
    decode_percents(path + folder);
    mpmrt_status status = input_read(input->errors, input->sandbox, path, keep_bytes, buffer);
    if (status) {
        input_blame(input, 0);
    }
    return status;
}

mpmrt_status gltf_view(gltf *file, const json_t *index, bytes *view) {
    json_t *view_json = NULL;
    json_t *buffer = NULL;
    TRY(gltf_item(file, "bufferViews", index, &view_json));
    TRY(gltf_item(file, "buffers", GET(view_json, "buffer"), &buffer));
    const char *uri = json_string_value(GET(buffer, "uri"));
    bytes *whole = uri ? &file->buffers[gltf_size(view_json, "buffer")] : &file->embedded;
    TRY(uri && !whole->at ? load_buffer(file->input, uri, whole) : MPMRT_OK);
    size_t offset = gltf_size(view_json, "byteOffset");
    size_t length = gltf_size(view_json, "byteLength");
    if (!whole->at || offset + length > whole->size) {
        return BAD_FILE(file->input, "a buffer is cut off: it has %zu of %zu bytes", whole->size,
                        offset + length);
    }
    *view = (bytes){whole->at + offset, length};
    return MPMRT_OK;
}

/* ---- Accessors ------------------------------------------------------------------------------- */

static size_t component_size(size_t type) {
    return type == INT8 || type == UINT8       ? 1
           : type == INT16 || type == UINT16   ? 2
           : type == UINT32 || type == FLOAT32 ? 4
                                               : 0;
}

static double component_at(const char *at, size_t type) {
    union {
        uint32_t whole;
        int8_t int8;
        int16_t int16;
        float real;
    } value = {0};
    memcpy(&value, at, component_size(type));
    return type == FLOAT32 ? (double)value.real
           : type == INT8  ? (double)value.int8
           : type == INT16 ? (double)value.int16
                           : (double)value.whole;
}

/* Allocates and reads `rows`, whose shape is set. They stay zero if `source` has no buffer view. */
static mpmrt_status read_rows(gltf *file, const json_t *source, size_t type, mpmrt_array *rows) {
    const json_t *index = GET(source, "bufferView");
    if (!index) {
        return array_allocate(rows, file->input->errors);
    }
    json_t *view_json = NULL;
    bytes view;
    TRY(gltf_item(file, "bufferViews", index, &view_json));
    TRY(gltf_view(file, index, &view));
    size_t size = component_size(type);
    size_t row_size = size * (size_t)rows->width;
    size_t stride =
        gltf_size(view_json, "byteStride") ? gltf_size(view_json, "byteStride") : row_size;
    size_t offset = gltf_size(source, "byteOffset");
    if (!size) {
        return DAMAGED(file, "an accessor has an unknown componentType");
    }
    if (stride < row_size ||
        (rows->count && offset + (rows->count - 1) * stride + row_size > view.size)) {
        return DAMAGED(file, "an accessor does not fit its buffer view");
    }
    TRY(array_allocate(rows, file->input->errors));
    for (size_t row = 0; row < rows->count; row++) {
        for (int i = 0; i < rows->width; i++) {
            const char *at = view.at + offset + row * stride + (size_t)i * size;
            array_set(rows, row, i, component_at(at, type));
        }
    }
    return MPMRT_OK;
}

/* Applies a sparse accessor, which replaces some of the rows. */
static mpmrt_status apply_sparse(gltf *file, const json_t *sparse, size_t type, mpmrt_array *rows) {
    const json_t *source = GET(sparse, "indices");
    if (!GET(source, "bufferView") || !GET(GET(sparse, "values"), "bufferView")) {
        return DAMAGED(file, "a sparse accessor lacks its indices or its values");
    }
    mpmrt_array indices = {MPMRT_DOUBLE, 1, gltf_size(sparse, "count")};
    mpmrt_array values = {MPMRT_DOUBLE, rows->width, indices.count};
    TRY(input_check_count(file->input, (double)indices.count, "sparse rows", (double)rows->count));
    mpmrt_status status = read_rows(file, source, gltf_size(source, "componentType"), &indices);
    status = status ? status : read_rows(file, GET(sparse, "values"), type, &values);
    for (size_t i = 0; !status && i < indices.count; i++) {
        double row = array_get(&indices, i, 0);
        if (!scalar_holds(MPMRT_UINT, row) || row >= (double)rows->count) {
            status = DAMAGED(file, "a sparse accessor has no row %g", row);
        }
        for (int k = 0; !status && k < rows->width; k++) {
            array_set(rows, (size_t)row, k, array_get(&values, i, k));
        }
    }
    mpmrt_array_free(&indices);
    mpmrt_array_free(&values);
    return status;
}

void gltf_normalize(const json_t *accessor, mpmrt_array *rows) {
    size_t type = gltf_size(accessor, "componentType");
    if (!json_is_true(GET(accessor, "normalized")) || type < INT8 || type > UINT16) {
        return;
    }
    double largest = (double[]){INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX}[type - INT8];
    double *values = rows->data;
    for (size_t i = 0; i < rows->count * (size_t)rows->width; i++) {
        values[i] = fmax(values[i] / largest, -1);
    }
}

mpmrt_status gltf_read(gltf *file, const json_t *index, int width, mpmrt_array *rows) {
    const char *form = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    json_t *accessor = NULL;
    TRY(gltf_item(file, "accessors", index, &accessor));
    const char *given = json_string_value(GET(accessor, "type"));
    if (!given || strcmp(given, form) != 0) {
        return DAMAGED(file, "an accessor is not of the type %s", form);
    }
    if (!GET(accessor, "count") || gltf_size(accessor, "count") == UINT32_MAX) {
        return DAMAGED(file, "an accessor has no count");
    }
    *rows = (mpmrt_array){MPMRT_DOUBLE, width, gltf_size(accessor, "count")};
    TRY(input_check_count(file->input, (double)rows->count, "rows in an accessor", MAX_POINTS));
    size_t type = gltf_size(accessor, "componentType");
    const json_t *sparse = GET(accessor, "sparse");
    TRY(read_rows(file, accessor, type, rows));
    TRY(sparse ? apply_sparse(file, sparse, type, rows) : MPMRT_OK);
    gltf_normalize(accessor, rows);
    return MPMRT_OK;
}
