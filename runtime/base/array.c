#include "base/array.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/spelling.h"

mpmrt_status array_allocate(mpmrt_array *array, errors *errors) {
    array->data = calloc(array->count ? array->count : 1, array_row_size(array));
    return array->data ? MPMRT_OK : OUT_OF_MEMORY(errors);
}

void mpmrt_array_free(mpmrt_array *array) {
    if (array) {
        free(array->data);
        array->data = NULL;
        array->count = 0;
    }
}

mpmrt_status array_check(const mpmrt_array *array, const mpmrt_array *expected, errors *errors,
                         const char *name) {
    if (array->count != expected->count) {
        return REFUSE(errors, "%s has %zu rows, and needs %zu", name, array->count,
                      expected->count);
    }
    if (array->count > 0 && array->width != expected->width) {
        return REFUSE(errors, "%s needs %d number%s in each row, and has %d", name, expected->width,
                      expected->width == 1 ? "" : "s", array->width);
    }
    double largest = expected->scalar == MPMRT_FLOAT ? FLT_MAX : DBL_MAX;
    for (size_t row = 0; row < array->count; row++) {
        for (int column = 0; column < array->width; column++) {
            double value = array_get(array, row, column);
            if (isnan(value)) {
                return REFUSE(errors, "%s has NaN in row %zu", name, row + 1);
            }
            if (fabs(value) > largest || !scalar_holds(expected->scalar, value)) {
                return REFUSE(errors, "%s has %g in row %zu, which is out of range", name, value,
                              row + 1);
            }
        }
    }
    return MPMRT_OK;
}

mpmrt_status array_type_find(errors *errors, const char *name, const array_type **found) {
    static const array_type types[] = {
        {"float", MPMRT_FLOAT, 1},   {"vec2", MPMRT_FLOAT, 2},   {"vec3", MPMRT_FLOAT, 3},
        {"mat2", MPMRT_FLOAT, 4},    {"vec4", MPMRT_FLOAT, 4},   {"mat3", MPMRT_FLOAT, 9},
        {"double", MPMRT_DOUBLE, 1}, {"dvec2", MPMRT_DOUBLE, 2}, {"dvec3", MPMRT_DOUBLE, 3},
        {"dvec4", MPMRT_DOUBLE, 4},  {"int", MPMRT_INT, 1},      {"ivec2", MPMRT_INT, 2},
        {"ivec3", MPMRT_INT, 3},     {"ivec4", MPMRT_INT, 4},    {"uint", MPMRT_UINT, 1},
    };
    int index = FIND_NAMED(errors, "type", name, types);
    *found = &types[index < 0 ? 0 : index];
    return index < 0 ? MPMRT_ERROR_ARGUMENT : MPMRT_OK;
}

mpmrt_status array_convert(const mpmrt_array *given, errors *errors, mpmrt_array *rows) {
    size_t total = given->count * (size_t)given->width;
    if (given->width != rows->width && (given->width != 1 || total % (size_t)rows->width != 0)) {
        return REFUSE(errors, "rows of %d numbers are needed, and these are %zu rows of %d",
                      rows->width, given->count, given->width);
    }
    rows->count = total / (size_t)rows->width;
    TRY(array_allocate(rows, errors));
    const mpmrt_array from = {given->scalar, 1, total, given->data};
    mpmrt_array to = {rows->scalar, 1, total, rows->data};
    for (size_t i = 0; i < total; i++) {
        double value = array_get(&from, i, 0);
        if (!scalar_holds(to.scalar, value)) {
            mpmrt_array_free(rows);
            return REFUSE(errors, "%s cannot hold %.10g, in row %zu",
                          to.scalar == MPMRT_INT ? "an int" : "a uint", value,
                          i / (size_t)rows->width + 1);
        }
        array_set(&to, i, 0, value);
    }
    return MPMRT_OK;
}

mpmrt_status array_from_vectors(const dynarray *items, int width, errors *errors,
                                mpmrt_array *rows) {
    *rows = (mpmrt_array){MPMRT_DOUBLE, width, items->count, NULL};
    TRY(array_allocate(rows, errors));
    for (size_t row = 0; row < rows->count; row++) {
        const vector *point = (const void *)((const char *)items->items + row * items->item_size);
        for (int axis = 0; axis < width; axis++) {
            array_set(rows, row, axis, point->at[axis]);
        }
    }
    return MPMRT_OK;
}
