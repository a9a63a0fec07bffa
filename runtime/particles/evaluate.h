/* Calls a user's function of position for each of a body's particles. */
#pragma once

#include "world/world.h"

/* Allocates and fills `rows` of `width` finite doubles. Free them whatever this returns. */
mpmrt_status evaluate_at(world *world, mpmrt_function function, const char *name,
                         const mpmrt_array *positions, int width, mpmrt_array *rows);
