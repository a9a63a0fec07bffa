/* Binary PLY, for points or a mesh; and OBJ, for a mesh with normals. */
#include <string.h>

#include "base/array.h"
#include "io/dataset.h"
#include "os/os.h"

static void declare(FILE *file, const dataset_field *field, bool is_of_mesh) {
    static const char *const types[] = {"float", "double", "int", "uint"};
    bool is_position = strcmp(field->name, "position") == 0;
    bool is_normal = is_of_mesh && strcmp(field->name, "normal") == 0;
    for (int k = 0; k < (is_position ? 3 : field->rows.width); k++) {
        fprintf(file, "property %s ", types[field->rows.scalar]);
        if (is_position || is_normal) {
            fprintf(file, "%s%c\n", is_normal ? "n" : "", "xyz"[k]);
        } else {
            fprintf(file, "%s%s\n", field->name, component_suffix(field->rows.width, k).chars);
        }
    }
}

static void put_row(FILE *file, const mpmrt_array *rows, size_t row) {
    size_t size = array_row_size(rows);
    os_write_unlocked(file, (const char *)rows->data + row * size, size);
}

mpmrt_status write_ply(FILE *file, errors *errors, const void *contents) {
    (void)errors;
    static const double zero = 0;
    const dataset *dataset = contents;
    const mpmrt_array *triangles = &dataset->triangles;
    const dataset_field *position = dataset_find(dataset, "position");
    const dataset_field *end = dataset->fields + dataset->count;
    fprintf(file,
            "ply\nformat binary_little_endian 1.0\ncomment time %.17g s\n%selement vertex %zu\n",
            dataset->time, position->rows.width == 2 ? "comment dimension 2\n" : "",
            position->rows.count);
    declare(file, position, false);
    for (const dataset_field *field = dataset->fields; field < end; field++) {
        if (field != position) {
            declare(file, field, triangles->width);
        }
    }
    if (triangles->width) {
        fprintf(file, "element face %zu\nproperty list uchar int vertex_indices\n",
                triangles->count);
    }
    fputs("end_header\n", file);
    for (size_t row = 0; row < position->rows.count; row++) {
        put_row(file, &position->rows, row);
        os_write_unlocked(file, &zero, position->rows.width == 2 ? sizeof zero : 0);
        for (const dataset_field *field = dataset->fields; field < end; field++) {
            if (field != position) {
                put_row(file, &field->rows, row);
            }
        }
    }
    for (size_t row = 0; row < triangles->count; row++) {
        fputc(3, file);
        put_row(file, triangles, row);
    }
    return MPMRT_OK;
}

mpmrt_status write_obj(FILE *file, errors *errors, const void *contents) {
    (void)errors;
    const dataset *dataset = contents;
    const mpmrt_array *vertices = &dataset_find(dataset, "position")->rows;
    const mpmrt_array *normals = &dataset_find(dataset, "normal")->rows;
    for (size_t row = 0; row < vertices->count; row++) {
        vector x = array_vector(vertices, row);
        vector n = array_vector(normals, row);
        fprintf(file, "v %.17g %.17g %.17g\nvn %.9g %.9g %.9g\n", x.at[0], x.at[1], x.at[2],
                n.at[0], n.at[1], n.at[2]);
    }
    for (size_t row = 0; row < dataset->triangles.count; row++) {
        const uint32_t *at = (const uint32_t *)dataset->triangles.data + 3 * row;
        fprintf(file, "f %u//%u %u//%u %u//%u\n", at[0] + 1, at[0] + 1, at[1] + 1, at[1] + 1,
                at[2] + 1, at[2] + 1);
    }
    return MPMRT_OK;
}
