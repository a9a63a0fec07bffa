#include "io/dataset.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

void dataset_free(void *object) {
    dataset *dataset = object;
    for (int i = 0; i < dataset->count; i++) {
        mpmrt_array_free(&dataset->fields[i].rows);
    }
    mpmrt_array_free(&dataset->triangles);
    free(dataset);
}

const dataset_field *dataset_find(const dataset *dataset, const char *name) {
    for (int i = 0; i < dataset->count; i++) {
        if (strcmp(dataset->fields[i].name, name) == 0) {
            return &dataset->fields[i];
        }
    }
    return NULL;
}

suffix component_suffix(int width, int component) {
    if (width <= 3) {
        return width == 1 ? (suffix){""} : (suffix){{'_', "xyz"[component]}};
    }
    int side = width == 4 ? 2 : 3;
    return (suffix){{'_', "xyz"[component / side], "xyz"[component % side]}};
}

/* Numbers have enough digits to read back with the same bits. */
mpmrt_status write_csv(FILE *file, errors *errors, const void *contents) {
    (void)errors;
    const dataset *dataset = contents;
    const dataset_field *end = dataset->fields + dataset->count;
    const char *before = "";
    for (const dataset_field *field = dataset->fields; field < end; field++) {
        for (int k = 0; k < field->rows.width; k++, before = ",") {
            fprintf(file, "%s%s%s", before, field->name,
                    component_suffix(field->rows.width, k).chars);
        }
    }
    for (size_t row = 0; row < dataset->fields[0].rows.count && !ferror(file); row++) {
        before = "\n";
        for (const dataset_field *field = dataset->fields; field < end; field++) {
            int digits = field->rows.scalar == MPMRT_FLOAT ? 9 : 17;
            for (int k = 0; k < field->rows.width; k++, before = ",") {
                fprintf(file, "%s%.*g", before, digits, array_get(&field->rows, row, k));
            }
        }
    }
    fputc('\n', file);
    return MPMRT_OK;
}
