/* The names that a script may give to its own fields. */
#pragma once

#include "base/error.h"

/* Refuses a name that could not stand in GLSL, in a picture's colour or in an exported file. */
mpmrt_status field_name_check(errors *errors, const char *name);
