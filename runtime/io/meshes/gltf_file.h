/* A glTF 2.0 or GLB file: its JSON, and the numbers in its buffers. */
#pragma once

#include <jansson.h>

#include "base/array.h"
#include "io/input.h"

typedef struct bytes {
    char *at;
    size_t size;
} bytes;

typedef struct gltf {
    input *input;
    json_t *root;
    bytes embedded; /* a GLB's binary chunk */
    bytes *buffers; /* each is loaded when it is first needed */
} gltf;

#define GET json_object_get
#define DAMAGED(file, ...) BAD_FILE((file)->input, "it is damaged: " __VA_ARGS__)

/* Close the file whatever this returns. */
mpmrt_status gltf_open(input *input, gltf *file);
void gltf_close(gltf *file);

/* The item of one of the file's lists, such as "nodes", at an index. */
mpmrt_status gltf_item(const gltf *file, const char *list, const json_t *index, json_t **item);

/* The bytes of a buffer view. */
mpmrt_status gltf_view(gltf *file, const json_t *index, bytes *view);

/* Allocates rows of `width` doubles from an accessor. Free them whatever this returns. */
mpmrt_status gltf_read(gltf *file, const json_t *index, int width, mpmrt_array *rows);

/* Scales integers to the range -1 to 1, if the accessor is marked as normalized. */
void gltf_normalize(const json_t *accessor, mpmrt_array *rows);

/* Reads a count or an offset. Returns 0 if it is absent, and UINT32_MAX if it is invalid. */
size_t gltf_size(const json_t *object, const char *key);
