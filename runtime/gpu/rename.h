/* Gives a user's GLSL a namespace of its own, so that it can share a shader with other code. */
#pragma once

#include "gpu/code.h"

/* Appends _<tag> to each name that the code declares at its top level, and _<tag>p to the name of
 * each parameter. The tag must begin with NAME_TAG. */
mpmrt_status code_rename(code *code, errors *errors, const char *tag, param_table params);
