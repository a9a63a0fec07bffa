/* Reads the declarations in the GLSL of a model or a force, such as
 * PARAM(gamma, 7, RANGE(1, 20), "", "..."). They are not GLSL, so each is blanked as it is read. */
#pragma once

#include "gpu/code.h"

enum { MAX_ARGUMENTS = 5, ARGUMENT_SIZE = 256 };

typedef struct declaration {
    const char *keyword;
    int count;
    char arguments[MAX_ARGUMENTS][ARGUMENT_SIZE]; /* without quotes, or spaces outside them */
} declaration;

typedef struct declaration_kind {
    const char *keyword;
    const char *form; /* for messages; it has as many commas as the declaration must have */
    mpmrt_status (*take)(void *user, errors *errors, const declaration *declaration);
} declaration_kind;

#define PARAM_FORM "PARAM(name, default, range, \"unit\", \"meaning\")"

/* `kinds` ends with a NULL keyword. An error names the line of its declaration. */
mpmrt_status declarations_read(code *code, errors *errors, const declaration_kind *kinds,
                               void *user);

/* Fills in a live parameter, all but its offset, from (name, default, [range,] unit, meaning). The
 * default may be AUTO, NONE or REQUIRED. `strings` keeps the texts. */
mpmrt_status declaration_to_param(const declaration *declaration, errors *errors, list *strings,
                                  param *param);
