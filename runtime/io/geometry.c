#include "io/geometry.h"

#include <ctype.h>
#include <string.h>

#include "os/os.h"

static const struct {
    const char *extension;
    mpmrt_status (*read)(input *input, geometry *geometry);
} formats[] = {{".obj", read_obj},    {".stl", read_stl},     {".ply", read_ply},
               {".gltf", read_gltf},  {".glb", read_gltf},    {".vtu", read_vtu},
               {".npz", read_npz},    {".xyz", read_table},   {".csv", read_table},
               {".tsv", read_table},  {".txt", read_table},   {".pts", read_table},
               {".xyzn", read_table}, {".xyzrgb", read_table}};

static geometry geometry_empty(void) {
    return (geometry){DYNARRAY_OF(vector), DYNARRAY_OF(uint32_t), DYNARRAY_OF(uint32_t)};
}

void geometry_free(geometry *geometry) {
    dynarray_free(&geometry->vertices);
    dynarray_free(&geometry->corners);
    dynarray_free(&geometry->faces);
}

bool has_extension(const input *input, const char *extension) {
    const char *dot = strrchr(input->path, '.');
    return dot && os_equal_ignoring_case(dot, extension);
}

mpmrt_status read_vertex(input *input, geometry *geometry) {
    vector vertex = {.size = 3};
    for (int axis = 0; axis < 3; axis++) {
        TRY(input_number(input, input_word(input), &vertex.at[axis]));
    }
    dynarray_add(&geometry->vertices, &vertex);
    return MPMRT_OK;
}

static mpmrt_status check(const input *input, const geometry *geometry) {
    TRY(dynarray_check(&geometry->vertices, input->errors));
    TRY(dynarray_check(&geometry->corners, input->errors));
    TRY(dynarray_check(&geometry->faces, input->errors));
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

/* Applies the user's choice of columns to a format whose only columns are x, y and z. */
static mpmrt_status choose_axes(const input *input, geometry *geometry) {
    const column_choice *chosen = &geometry->chosen;
    vector *vertices = geometry->vertices.items;
    int columns[3] = {0};
    for (int axis = 0; axis < chosen->count; axis++) {
        const char *name = chosen->names[axis];
        columns[axis] = !chosen->is_by_name ? chosen->columns[axis]
                        : name[1]           ? -1
                                            : tolower((unsigned char)name[0]) - 'x';
        if (columns[axis] < 0 || columns[axis] >= vertices[0].size) {
            return BAD_FILE(input, "its columns are %s",
                            vertices[0].size == 3 ? "x, y and z, or 1, 2 and 3" : "x and y");
        }
    }
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        vector original = vertices[i];
        vertices[i] = (vector){.size = chosen->count};
        for (int axis = 0; axis < chosen->count; axis++) {
            vertices[i].at[axis] = original.at[columns[axis]];
        }
    }
    return MPMRT_OK;
}

static mpmrt_status read_by_extension(input *input, void *result) {
    geometry *geometry = result;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (has_extension(input, formats[i].extension)) {
            TRY(formats[i].read(input, geometry));
            TRY(check(input, geometry));
            bool is_table = formats[i].read == read_table;
            return geometry->chosen.count && !is_table ? choose_axes(input, geometry) : MPMRT_OK;
        }
    }
    if (geometry->chosen.count) {
        TRY(read_table(input, geometry));
        return check(input, geometry);
    }
    mpmrt_status status = BAD_FILE(input, "its format is unknown; the name must end in one of");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        errors_append(input->errors, " %s", formats[i].extension);
    }
    errors_append(input->errors, ". A table of points may have any name if columns is given");
    return status;
}

mpmrt_status geometry_load(errors *errors, const path_sandbox *sandbox, const char *path,
                           geometry *loaded) {
    *loaded = geometry_empty();
    return input_read(errors, sandbox, path, read_by_extension, loaded);
}

static mpmrt_status fit_dimension(errors *errors, const char *path, int dimension, geometry *read) {
    vector *points = read->vertices.items;
    bool is_padded = dimension == 2 || (dimension == 0 && read->is_2d && !read->chosen.count);
    for (size_t i = 0; is_padded && i < read->vertices.count; i++) {
        is_padded = points[i].at[2] == 0;
    }
    for (size_t i = 0; is_padded && i < read->vertices.count; i++) {
        points[i].size = 2;
    }
    if (dimension == 0 || points[0].size == dimension) {
        return MPMRT_OK;
    }
    return FAIL(errors, MPMRT_ERROR_FILE,
                "%s has %dD points, and the simulation is %dD; say which columns are %s", path,
                points[0].size, dimension,
                dimension == 2 ? "x and y, as in columns = { 1, 3 }"
                               : "x, y and z, as in columns = { 1, 2, 3 }");
}

mpmrt_status points_load(errors *errors, const path_sandbox *sandbox, const char *path,
                         mpmrt_value columns, int dimension, dynarray *points) {
    geometry read = geometry_empty();
    mpmrt_status status = column_choice_read(errors, columns, &read.chosen);
    status = status ? status : input_read(errors, sandbox, path, read_by_extension, &read);
    status = status ? status : fit_dimension(errors, path, dimension, &read);
    dynarray_swap(points, &read.vertices);
    geometry_free(&read);
    return status;
}
