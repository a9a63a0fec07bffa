/* Helpers for mpmrt_array, which is packed rows of scalars. */
#pragma once

#include "base/dynarray.h"
#include "base/vector.h"

static inline size_t scalar_size(mpmrt_scalar scalar) {
    return scalar == MPMRT_DOUBLE ? sizeof(double) : sizeof(float);
}

/* Whether the scalar can take `value`: floats take anything, integers whole numbers in range. */
static inline bool scalar_holds(mpmrt_scalar scalar, double value) {
    if (scalar == MPMRT_INT) {
        return value == floor(value) && value >= INT32_MIN && value <= INT32_MAX;
    }
    return scalar != MPMRT_UINT || (value == floor(value) && value >= 0 && value <= UINT32_MAX);
}

static inline size_t array_row_size(const mpmrt_array *array) {
    return scalar_size(array->scalar) * (size_t)array->width;
}

static inline double array_get(const mpmrt_array *array, size_t row, int column) {
    size_t i = row * (size_t)array->width + (size_t)column;
    switch (array->scalar) {
    case MPMRT_FLOAT:
        return ((const float *)array->data)[i];
    case MPMRT_DOUBLE:
        return ((const double *)array->data)[i];
    case MPMRT_INT:
        return ((const int32_t *)array->data)[i];
    default:
        return ((const uint32_t *)array->data)[i];
    }
}

/* For an array of width 2 or 3. */
static inline vector array_vector(const mpmrt_array *array, size_t row) {
    vector result = {.size = array->width};
    for (int axis = 0; axis < array->width; axis++) {
        result.at[axis] = array_get(array, row, axis);
    }
    return result;
}

/* `value` must pass scalar_holds. */
static inline void array_set(mpmrt_array *array, size_t row, int column, double value) {
    size_t i = row * (size_t)array->width + (size_t)column;
    switch (array->scalar) {
    case MPMRT_FLOAT:
        ((float *)array->data)[i] = (float)value;
        break;
    case MPMRT_DOUBLE:
        ((double *)array->data)[i] = value;
        break;
    case MPMRT_INT:
        ((int32_t *)array->data)[i] = (int32_t)value;
        break;
    default:
        ((uint32_t *)array->data)[i] = (uint32_t)value;
    }
}

/* Reshapes a flat list to the rows of `model`, if their sizes agree. Other arrays are unchanged. */
static inline mpmrt_array array_shaped_like(const mpmrt_array *array, const mpmrt_array *model) {
    bool is_flat = array->width == 1 && array->count == model->count * (size_t)model->width;
    return is_flat ? (mpmrt_array){array->scalar, model->width, model->count, array->data} : *array;
}

/* Allocates zeroed rows for an array whose scalar, width and count are set. */
mpmrt_status array_allocate(mpmrt_array *array, errors *errors);

/* Allocates rows of `width` doubles, from items that each begin with a vector. */
mpmrt_status array_from_vectors(const dynarray *items, int width, errors *errors,
                                mpmrt_array *rows);

/* Refuses an array whose shape differs from `expected`, or with a value that the expected scalar
 * cannot hold as a finite number. Messages call the array `name`. */
mpmrt_status array_check(const mpmrt_array *array, const mpmrt_array *expected, errors *errors,
                         const char *name);

/* A type of row by its GLSL name, such as "vec3". */
typedef struct array_type {
    const char *name;
    mpmrt_scalar scalar;
    int width;
} array_type;

mpmrt_status array_type_find(errors *errors, const char *name, const array_type **found);

/* Allocates `rows`, whose scalar and width are already set, and converts `given` into it. `given`
 * must have rows of that width, or be a flat list. */
mpmrt_status array_convert(const mpmrt_array *given, errors *errors, mpmrt_array *rows);
