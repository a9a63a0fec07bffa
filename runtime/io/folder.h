/* Folders for output. */
#pragma once

#include "base/error.h"

/* Makes each missing folder above the file at `path`. */
mpmrt_status make_folders_for(errors *errors, const char *path);
