/* The uniforms of a program, which are set from doubles whatever their type. */
#pragma once

#include "gpu/gpu.h"

enum { KERNEL_NAME_SIZE = 64, UNIFORM_MAX_VALUES = 1024 };

typedef struct uniform_type {
    const char *name;
    GLenum type;
    GLenum scalar; /* GL_FLOAT, GL_DOUBLE, GL_INT, GL_UNSIGNED_INT or GL_BOOL */
    int width;     /* the number of components */
    bool matrix;
} uniform_type;

/* NULL for a type that cannot be set from numbers, such as a sampler. */
const uniform_type *uniform_type_of(GLenum type);

typedef struct kernel_uniform {
    char name[KERNEL_NAME_SIZE];
    GLuint program;
    GLenum type;
    GLint location;
    GLint count;          /* of active elements: a compiler drops the unused end of an array */
    GLint declared_count; /* 0 for an array whose length in the source is unknown */
    bool is_cached;
    double cached[6]; /* the last upload, if it fits, since most uploads repeat it */
} kernel_uniform;

/* `values` has every component of every element, with matrices by rows. */
void uniform_upload(const gpu *gpu, kernel_uniform *uniform, const double *values);
void uniform_download(const gpu *gpu, const kernel_uniform *uniform, double *values);
