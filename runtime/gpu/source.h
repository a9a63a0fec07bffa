/* Assembles a shader from its files, and maps the driver's line numbers back to them. */
#pragma once

#include "base/embedded.h"
#include "base/list.h"
#include "base/text.h"

/* The start of the suffixes that code_rename adds to names. Messages leave those suffixes out. */
#define NAME_TAG "mpmrt"

typedef struct shader {
    const char *path;              /* the main file */
    const char *defines;           /* GLSL to put before that file; may be NULL */
    const embedded_file *files[2]; /* tables to search before shaders/; each may be NULL */

    /* NULL, or two runs of #define lines. A shader gets only the lines whose names it mentions, so
     * that it is not compiled again when another of them changes. */
    const char *switches[2];
} shader;

typedef struct source {
    text glsl, extensions;
    list files; /* in the order they were included */
} source;

/* Resolves each `#include "path"`, once per file, and defines SOFTWARE. Free the source whatever
 * this returns. */
mpmrt_status source_assemble(source *source, errors *errors, shader shader, bool is_software);
void source_free(source *source);

/* The shader's name in messages. */
const char *source_name(const source *source);

/* Sets the message to the errors in a compiler's log, each as "path:line: what". */
void source_explain(const source *source, errors *errors, const char *log);
