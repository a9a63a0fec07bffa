/* Reads the declarations in a model's file, such as PARAM(gamma, 7, RANGE(1, 20), "", "..."). They
 * are not GLSL, so each is blanked as it is read, and so is each comment. Lines keep their numbers.
 */
#pragma once

#include "base/error.h"

enum { MAX_ARGUMENTS = 5, ARGUMENT_SIZE = 256 };

typedef struct declaration {
    int keyword; /* an index into the keywords, or -1 at the end of the text */
    int line;
    int count;
    char arguments[MAX_ARGUMENTS][ARGUMENT_SIZE]; /* without quotes, or spaces outside them */
} declaration;

typedef struct declaration_reader {
    char *at;
    int line;
    const char *const *keywords; /* ends with NULL */
} declaration_reader;

/* On failure, the declaration's line is where the fault is. */
mpmrt_status declaration_read(declaration_reader *reader, errors *errors, declaration *declaration);

/* Whether the GLSL has `name` as a whole word, followed by a parenthesis. */
bool glsl_has_function(const char *glsl, const char *name);
