#include "base/array.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

bool scalar_holds(mpmrt_scalar scalar, double value) {
    switch (scalar) {
    case MPMRT_INT:
        return value == floor(value) && value >= INT32_MIN && value <= INT32_MAX;
    case MPMRT_UINT:
        return value == floor(value) && value >= 0 && value <= UINT32_MAX;
    default:
        return true;
    }
}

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
