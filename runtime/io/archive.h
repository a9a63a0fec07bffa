/* The container of a checkpoint: named arrays and texts. docs/checkpoints.md has its layout. */
#pragma once

#include "base/dynarray.h"

enum { ARCHIVE_VERSION = 2 };

/* Each entry must be an array or a text. The file is on the disk when this returns. */
mpmrt_status archive_write(errors *errors, const char *path, const mpmrt_entry *entries);

typedef struct archive {
    char *bytes;
    dynarray entries; /* of mpmrt_entry; they point into `bytes`, and end with a NULL key */
} archive;

/* Refuses a file that is cut off, corrupt or too new. Free the archive whatever this returns. */
mpmrt_status archive_read(errors *errors, const char *path, archive *archive);
void archive_free(archive *archive);
