/* Writes a file atomically: it is replaced whole or not at all, even if the process is killed. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* Writes one format. It need not check its calls to stdio, since output_write does. */
typedef mpmrt_status file_writer(FILE *file, errors *errors, const void *contents);

/* Makes any missing folders, and runs `write` in the "C" locale. With `is_durable`, the file is on
 * the disk when this returns. */
mpmrt_status output_write(errors *errors, const char *path, bool is_durable, file_writer *write,
                          const void *contents);

/* Makes each missing folder above the file at `path`. */
mpmrt_status make_folders_for(errors *errors, const char *path);

/* The index of the path's extension in `known`, ignoring case; or -1, with a message. */
int output_format(errors *errors, const char *path, const char *const *known, size_t count);
