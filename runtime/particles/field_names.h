/* The names that a script may give to its own fields. */
#pragma once

#include "base/error.h"

/* Whether GLSL or mpmrt's shaders keep a name for themselves. */
bool is_of_glsl(const char *name);

/* Refuses a name that could not stand in GLSL, in a picture's colour or in an exported file. */
mpmrt_status field_name_check(errors *errors, const char *name);
