/* Files compiled into the program by tools/embed.lua. Each table ends with a NULL path. */
#pragma once

#include <stddef.h>

typedef struct embedded_file {
    const char *path;
    const char *text;
    const char *origin; /* for a user's code, the file that it is from; else NULL */
    int line;           /* of the origin, on which the text begins */
} embedded_file;

extern const embedded_file embedded_shaders[]; /* shaders/, in the core */
extern const embedded_file embedded_scripts[]; /* lua/ and scenes/, in the binding */

/* NULL if there is no such file. */
const embedded_file *embedded_find(const embedded_file *files, const char *path);
