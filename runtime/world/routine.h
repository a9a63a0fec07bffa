/* GLSL with live parameters, which shares a shader with the runtime's own: a force, or a kernel
 * over particles or nodes. The parameters are uniforms, so assigning one compiles nothing. */
#pragma once

#include "gpu/code.h"
#include "gpu/kernel.h"
#include "world/settings.h"

enum { MAX_ROUTINE_PARAMS = 32 };

typedef struct routine_values {
    union {
        double number;
        int64_t integer;
        bool boolean;
        vector vector;
    } of[MAX_ROUTINE_PARAMS];
} routine_values;

typedef struct routine {
    const char *owner; /* what messages call it */
    int dimension;
    bool is_closed;         /* it has only the parameters that its code declares */
    char tag[24], path[32]; /* the suffix of its GLSL names, and what shaders include it as */
    code code;
    param params[MAX_ROUTINE_PARAMS];
    bool declares_uniform[MAX_ROUTINE_PARAMS];
    bool is_point[MAX_ROUTINE_PARAMS];
    vector relative_to; /* the point that its GLSL measures positions from */
    size_t count;
    routine_values values;
    list strings;
} routine;

// clang-format off
#define ROUTINE_PARAMS(offset_of_relative_to)                                                      \
    {"params", PARAM_GROUP, .meaning = "a table of name = number, boolean or vector"},             \
    {"relative_to", PARAM_VECTOR, offset_of_relative_to, 0, ANY, "m",                              \
     "the point that the GLSL's positions are measured from"}
// clang-format on

/* Its parameters are those that the code declares, and those under "params" in the settings, whose
 * other keys are in `own`. Set `dimension`, `is_closed` and `tag` first, and free it whatever this
 * returns. */
mpmrt_status routine_read(routine *routine, errors *errors, code_settings glsl, param_table own,
                          const mpmrt_entry *settings);
void routine_free(routine *routine);

/* Refuses code that lacks the function. */
mpmrt_status routine_require(const routine *routine, errors *errors, const char *name,
                             const char *signature);

/* Refuses code that reads positions along any of `axes` if floats cannot resolve them there. */
mpmrt_status routine_check_resolution(const routine *routine, errors *errors, unsigned axes,
                                      const settings *settings);

/* The domain's near corner, as its GLSL measures positions. */
vector routine_corner(const routine *routine, const settings *settings);

param_table routine_table(const routine *routine);
mpmrt_status routine_assign(routine *routine, errors *errors, param_table own,
                            const mpmrt_entry *settings, bool *changed);

/* Declares the parameters, and includes the code. */
void routine_write_glsl(const routine *routine, text *glsl);

/* Refuses a kernel in which one of the routine's uniforms would get no value, or a wrong one. */
mpmrt_status routine_check_uniforms(const routine *routine, const kernel *kernel);
void routine_bind(const routine *routine, kernel *kernel);
