#include "io/geometry.h"

#include <string.h>
#include <strings.h>

#include "base/array.h"

/* assimp keeps only 7 digits, so the formats that can hold more have readers of their own. */
static const struct {
    const char *extension;
    mpmrt_status (*read)(input *input, geometry *geometry);
} formats[] = {{".obj", read_obj},          {".stl", read_stl},         {".ply", read_ply},
               {".gltf", read_with_assimp}, {".glb", read_with_assimp}, {".xyz", read_columns},
               {".csv", read_columns},      {".tsv", read_columns},     {".txt", read_columns},
               {".pts", read_columns}};

geometry geometry_empty(void) {
    return (geometry){PILE_OF(vector), PILE_OF(uint32_t), PILE_OF(uint32_t)};
}

void geometry_free(geometry *geometry) {
    pile_free(&geometry->vertices);
    pile_free(&geometry->corners);
    pile_free(&geometry->faces);
}

mpmrt_status read_vertex(input *input, geometry *geometry) {
    vector vertex = {.size = 3};
    for (int axis = 0; axis < 3; axis++) {
        TRY(input_number(input, input_word(input), &vertex.at[axis]));
    }
    pile_add(&geometry->vertices, &vertex);
    return MPMRT_OK;
}

static mpmrt_status check(const input *input, const geometry *geometry) {
    TRY(pile_check(&geometry->vertices, input->errors));
    TRY(pile_check(&geometry->corners, input->errors));
    TRY(pile_check(&geometry->faces, input->errors));
    const vector *vertices = geometry->vertices.items;
    const uint32_t *corners = geometry->corners.items;
    size_t count = geometry->vertices.count;
    if (count == 0) {
        return BAD_FILE(input, "it has no vertices or points");
    }
    TRY(input_check_count(input, (double)count, "points", MAX_POINTS));
    TRY(input_check_count(input, (double)(geometry->corners.count - 2 * geometry->faces.count),
                          "triangles", MAX_TRIANGLES));
    for (size_t i = 0; i < geometry->faces.count; i++) {
        TRY(input_check_count(input, ((const uint32_t *)geometry->faces.items)[i],
                              "corners in one face", MAX_FACE_CORNERS));
    }
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(vector_length(vertices[i]))) {
            return BAD_FILE(input, "vertex %zu is not finite", i + 1);
        }
    }
    for (size_t i = 0; i < geometry->corners.count; i++) {
        if (corners[i] >= count) {
            return BAD_FILE(input, "a face uses vertex %zu, counting from 1, and there are %zu",
                            (size_t)corners[i] + 1, count);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status read_by_extension(input *input, void *geometry) {
    const char *extension = strrchr(input->path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++) {
        if (strcasecmp(extension, formats[i].extension) == 0) {
            TRY(formats[i].read(input, geometry));
            return check(input, geometry);
        }
    }
    mpmrt_status status = BAD_FILE(input, "its format is unknown; the name must end in one of");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        errors_append(input->errors, " %s", formats[i].extension);
    }
    return status;
}

mpmrt_status geometry_load(errors *errors, const fence *fence, const char *path, geometry *loaded) {
    *loaded = geometry_empty();
    return input_read(errors, fence, path, read_by_extension, loaded);
}

mpmrt_status points_load(errors *errors, const fence *fence, const char *path,
                         mpmrt_array *points) {
    geometry loaded;
    mpmrt_status status = geometry_load(errors, fence, path, &loaded);
    const vector *vertices = loaded.vertices.items;
    status =
        status ? status : array_from_vectors(&loaded.vertices, vertices[0].size, errors, points);
    geometry_free(&loaded);
    return status;
}
