/* Gives a user's GLSL a namespace of its own, so that it can share a shader with any other. */
#pragma once

#include "gpu/code.h"

/* Appends _<tag> to each name that the code declares at its top level, and _<tag>p to each of the
 * parameters' names. A tag begins with NAME_TAG. */
mpmrt_status code_rename(code *code, errors *errors, const char *tag, param_table params);
