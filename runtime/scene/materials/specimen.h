/* One point of a material, which is driven along a path of strain or stress by its model's GLSL. */
#pragma once

#include "world/world.h"

typedef struct specimen specimen;

/* Its fields are its material's, and `columns`. */
extern const object_class specimen_class;

/* `settings` are a material's. It lives in an empty world of its own, of `solver_class`. */
mpmrt_status specimen_create(host *host, const solver_class *solver_class,
                             const mpmrt_entry *settings, specimen **created);

/* Gives the state before the leg and after each of its steps, as rows of doubles. */
mpmrt_status specimen_drive(specimen *specimen, const mpmrt_entry *settings, mpmrt_array *history);
