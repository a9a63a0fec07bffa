#include "gpu/uniform.h"

#include <stdio.h>
#include <string.h>

#define VECTORS_OF(scalar_name, prefix, GL_NAME)                                                   \
    {scalar_name, GL_NAME, GL_NAME, 1, false}, {prefix "vec2", GL_NAME##_VEC2, GL_NAME, 2, false}, \
        {prefix "vec3", GL_NAME##_VEC3, GL_NAME, 3, false}, {                                      \
        prefix "vec4", GL_NAME##_VEC4, GL_NAME, 4, false                                           \
    }

static const uniform_type types[] = {
    VECTORS_OF("float", "", GL_FLOAT),
    VECTORS_OF("uint", "u", GL_UNSIGNED_INT),
    VECTORS_OF("int", "i", GL_INT),
    VECTORS_OF("double", "d", GL_DOUBLE),
    VECTORS_OF("bool", "b", GL_BOOL),
    {"mat2", GL_FLOAT_MAT2, GL_FLOAT, 4, true},
    {"mat3", GL_FLOAT_MAT3, GL_FLOAT, 9, true},
    {"mat4", GL_FLOAT_MAT4, GL_FLOAT, 16, true},
};

const uniform_type *uniform_type_of(GLenum type) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].type == type) {
            return &types[i];
        }
    }
    return NULL;
}

/* Calls an OpenGL function with `values`, converted to `scalar`, as its last argument. */
#define UPLOAD(scalar, function, ...)                                                              \
    do {                                                                                           \
        scalar converted[UNIFORM_MAX_VALUES];                                                      \
        for (int i = 0; i < total; i++) {                                                          \
            converted[i] = (scalar)values[i];                                                      \
        }                                                                                          \
        (function)(uniform->program, uniform->location, __VA_ARGS__, converted);                   \
    } while (0)

#define VECTOR_SETTER(suffix)                                                                      \
    (width == 1   ? gl->ProgramUniform1##suffix                                                    \
     : width == 2 ? gl->ProgramUniform2##suffix                                                    \
     : width == 3 ? gl->ProgramUniform3##suffix                                                    \
                  : gl->ProgramUniform4##suffix)

void uniform_upload(const gpu *gpu, kernel_uniform *uniform, const double *values) {
    const GladGLContext *gl = &gpu->gl;
    const uniform_type *type = uniform_type_of(uniform->type);
    int width = type->width;
    int total = width * uniform->count;
    size_t size = (size_t)total * sizeof(double);
    if (uniform->is_cached && memcmp(uniform->cached, values, size) == 0) {
        return;
    }
    uniform->is_cached = size <= sizeof uniform->cached;
    memcpy(uniform->cached, values, uniform->is_cached ? size : 0);
    if (type->matrix) {
        UPLOAD(GLfloat,
               width == 4   ? gl->ProgramUniformMatrix2fv
               : width == 9 ? gl->ProgramUniformMatrix3fv
                            : gl->ProgramUniformMatrix4fv,
               uniform->count, GL_TRUE);
    } else if (type->scalar == GL_FLOAT) {
        UPLOAD(GLfloat, VECTOR_SETTER(fv), uniform->count);
    } else if (type->scalar == GL_DOUBLE) {
        UPLOAD(GLdouble, VECTOR_SETTER(dv), uniform->count);
    } else if (type->scalar == GL_UNSIGNED_INT) {
        UPLOAD(GLuint, VECTOR_SETTER(uiv), uniform->count);
    } else {
        UPLOAD(GLint, VECTOR_SETTER(iv), uniform->count);
    }
}

void uniform_download(const gpu *gpu, const kernel_uniform *uniform, double *values) {
    const uniform_type *type = uniform_type_of(uniform->type);
    int side = type->matrix ? (int)sqrt(type->width) : 1;
    const GladGLContext *gl = &gpu->gl;
    for (int element = 0; element < uniform->count; element++, values += type->width) {
        char name[KERNEL_NAME_SIZE + 16];
        double by_columns[16];
        snprintf(name, sizeof name, "%s[%d]", uniform->name, element);
        GLint location =
            element ? gl->GetUniformLocation(uniform->program, name) : uniform->location;
        gl->GetUniformdv(uniform->program, location, by_columns);
        for (int i = 0; i < type->width; i++) {
            values[i] = by_columns[i % side * side + i / side];
        }
    }
}
