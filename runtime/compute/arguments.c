#include "compute/arguments.h"

#include <float.h>

#include "base/params.h"
#include "compute/user_buffer.h"

static mpmrt_scalar scalar_of(const uniform_type *type) {
    return type->scalar == GL_FLOAT    ? MPMRT_FLOAT
           : type->scalar == GL_DOUBLE ? MPMRT_DOUBLE
           : type->scalar == GL_INT    ? MPMRT_INT
                                       : MPMRT_UINT;
}

/* A block may read a buffer as another type with the same scalar, such as float for vec2, unless
 * only one of the two types is padded. */
static mpmrt_status check_layout(errors *errors, const kernel_block *block,
                                 const user_buffer *buffer) {
    const uniform_type *element = uniform_type_of(block->element);
    if (!element) {
        /* A driver may round a block's size up to that of a vec4. */
        return (buffer->buffer.size + 15) / 16 * 16 >= block->min_bytes
                   ? MPMRT_OK
                   : REFUSE(errors, "the block %s needs %zu bytes, and the buffer has %zu",
                            block->name, block->min_bytes, buffer->buffer.size);
    }
    bool padded = element->width % 3 == 0 || buffer->type->width % 3 == 0;
    int stride = std430_stride(element->width);
    if (scalar_of(element) != buffer->type->scalar || (padded && stride != buffer->stride)) {
        return REFUSE(errors, "the block %s is an array of %s, and the buffer is of %s%s",
                      block->name, element->name, buffer->type->name,
                      padded ? "; on the GPU, each three numbers are padded to four" : "");
    }
    if (block->stride != stride * (int)sizeof(float)) {
        return REFUSE(errors, "the block %s must have layout(std430), as a buffer has",
                      block->name);
    }
    return MPMRT_OK;
}

mpmrt_status argument_bind(kernel *kernel, const kernel_block *block, const registry *registry,
                           mpmrt_value value) {
    errors *errors = kernel->gpu->errors;
    const param expected = {block->name, PARAM_VALUE, .meaning = "a buffer", .kinds = KIND(HANDLE)};
    const user_buffer *buffer = NULL;
    int dimension = 0;
    TRY(param_store(&expected, errors, value, &dimension, &value));
    if (registry_find(registry, value.handle, &user_buffer_class, NULL, (void **)&buffer)) {
        return FAIL(errors, MPMRT_ERROR_HANDLE, "%s: %s", block->name, errors->message);
    }
    TRY(check_layout(errors, block, buffer));
    kernel_bind(kernel, block->name, &buffer->buffer);
    return MPMRT_OK;
}

/* Returns false if the value does not suit the uniform's type and length. */
static bool read_numbers(const kernel_uniform *uniform, mpmrt_value value, double *numbers) {
    const uniform_type *type = uniform_type_of(uniform->type);
    size_t width = (size_t)type->width;
    size_t count = width * (size_t)uniform->count;
    double scalar = value.kind == MPMRT_KIND_BOOLEAN ? value.boolean : value.number;
    mpmrt_array list = {MPMRT_DOUBLE, 1, 1, &scalar};
    if (value.kind == MPMRT_KIND_ARRAY) {
        list = (mpmrt_array){value.array.scalar, 1, value.array.count * (size_t)value.array.width,
                             value.array.data};
    } else if (value.kind != (type->scalar == GL_BOOL ? MPMRT_KIND_BOOLEAN : MPMRT_KIND_NUMBER)) {
        return false;
    }
    bool fits = uniform->declared_count ? list.count == width * (size_t)uniform->declared_count
                                        : list.count >= count && list.count % width == 0;
    for (size_t i = 0; fits && i < count; i++) {
        numbers[i] = array_get(&list, i, 0);
        if (!(fabs(numbers[i]) <= (type->scalar == GL_DOUBLE ? DBL_MAX : FLT_MAX)) ||
            !scalar_holds(scalar_of(type), numbers[i])) {
            return false;
        }
    }
    return fits;
}

static const char *noun_for(const uniform_type *type) {
    return type->scalar == GL_BOOL           ? "boolean"
           : type->scalar == GL_INT          ? "whole number"
           : type->scalar == GL_UNSIGNED_INT ? "non-negative whole number"
                                             : "finite number";
}

mpmrt_status argument_set(kernel *kernel, kernel_uniform *uniform, mpmrt_value value) {
    errors *errors = kernel->gpu->errors;
    const uniform_type *type = uniform_type_of(uniform->type);
    const param any = {uniform->name, PARAM_VALUE, .kinds = ~0U};
    int count = type->width * (uniform->declared_count ? uniform->declared_count : uniform->count);
    int dimension = 0;
    double numbers[UNIFORM_MAX_VALUES];
    TRY(param_store(&any, errors, value, &dimension, &value));
    if (!read_numbers(uniform, value, numbers)) {
        return REFUSE(errors, "the uniform %s is of type %s%s, so it takes %d %s%s", uniform->name,
                      type->name, uniform->declared_count != 1 ? "[]" : "", count, noun_for(type),
                      count > 1 ? "s" : "");
    }
    uniform_upload(kernel->gpu, uniform, numbers);
    return MPMRT_OK;
}
