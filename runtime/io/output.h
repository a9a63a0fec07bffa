/* A file that is replaced whole or not at all, whenever the process is killed. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* It need not check its calls to stdio. */
typedef mpmrt_status file_writer(FILE *file, errors *errors, const void *contents);

/* Makes the folders, and spells numbers as in C. A durable file is on the disk when this returns.
 */
mpmrt_status output_write(errors *errors, const char *path, bool is_durable, file_writer *write,
                          const void *contents);

/* The place of the path's extension among `known`, in any case; or -1, with a message. */
int output_format(errors *errors, const char *path, const char *const *known, size_t count);
