/* GLSL with live parameters, which shares a shader with the runtime's own: a force, or a kernel
 * over particles or nodes. The parameters are uniforms, so assigning one compiles nothing. */
#pragma once

#include "gpu/code.h"
#include "gpu/kernel.h"
#include "world/settings.h"

enum { MAX_USER_GLSL_PARAMS = 32 };

typedef struct user_glsl_values {
    union user_glsl_value {
        double number;
        int64_t integer;
        bool boolean;
        vector vector;
    } of[MAX_USER_GLSL_PARAMS];
} user_glsl_values;

typedef struct user_glsl {
    const char *owner; /* what messages call the force or kernel */
    int dimension;
    bool is_closed;         /* only the code may declare parameters */
    char tag[24], path[32]; /* the suffix of its GLSL names, and its path for #include */
    code code;
    param params[MAX_USER_GLSL_PARAMS];
    bool declares_uniform[MAX_USER_GLSL_PARAMS];
    bool is_point[MAX_USER_GLSL_PARAMS];
    vector relative_to; /* the point that its GLSL measures positions from */
    size_t count;
    user_glsl_values values;
    list strings;
} user_glsl;

// clang-format off
#define USER_GLSL_PARAMS(offset_of_relative_to)                                                      \
    {"params", PARAM_GROUP, .meaning = "a table of name = number, boolean or vector"},             \
    {"relative_to", PARAM_VECTOR, offset_of_relative_to, 0, ANY, "m",                              \
     "the point that the GLSL's positions are measured from"}
// clang-format on

/* Reads the code, the parameters that it declares, and the parameters under "params" in the
 * settings. `own` has the settings' other keys. Set `dimension`, `is_closed` and `tag` first, and
 * call user_glsl_free whatever this returns. */
mpmrt_status user_glsl_read(user_glsl *self, errors *errors, code_settings glsl, param_table own,
                            const mpmrt_entry *settings);
void user_glsl_free(user_glsl *self);

/* Refuses code that lacks the function. */
mpmrt_status user_glsl_require(const user_glsl *self, errors *errors, const char *name,
                               const char *signature);

/* Refuses code that reads positions along any of `axes` if floats cannot resolve them there. */
mpmrt_status user_glsl_check_resolution(const user_glsl *self, errors *errors, unsigned axes,
                                        const settings *settings);

/* The domain's near corner, as the user's GLSL measures positions. */
vector user_glsl_corner(const user_glsl *self, const settings *settings);

param_table user_glsl_table(const user_glsl *self);
mpmrt_status user_glsl_assign(user_glsl *self, errors *errors, param_table own,
                              const mpmrt_entry *settings, bool *changed);

/* Declares the parameters, and includes the code. */
void user_glsl_write_glsl(const user_glsl *self, text *glsl);

/* Refuses a kernel in which one of the code's uniforms would get no value, or a wrong one. */
mpmrt_status user_glsl_check_uniforms(const user_glsl *self, const kernel *kernel);
void user_glsl_bind(const user_glsl *self, kernel *kernel);

/* Saves, checks or loads the parameters' values. */
void user_glsl_serialize(codec *codec, user_glsl *self);
