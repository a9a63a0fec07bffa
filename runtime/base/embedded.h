/* Files compiled into the program by tools/embed.lua. Each table ends with a NULL path. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct embedded_file {
    const char *path;
    const char *text;
    const char *origin; /* the file that a user's code came from; NULL for a built-in file */
    int line;           /* the line of `origin` on which the text begins */
} embedded_file;

extern const embedded_file embedded_shaders[]; /* shaders/, in the core */
extern const embedded_file embedded_scripts[]; /* lua/ and scenes/, in the binding */

/* NULL if there is no such file. */
const embedded_file *embedded_find(const embedded_file *files, const char *path);

enum { EMBEDDED_NAME_SIZE = 48 };

/* If the file's path is <folder><name>.<extension>, stores the name and returns true. */
bool embedded_name_in(const embedded_file *file, const char *folder, char name[EMBEDDED_NAME_SIZE]);
