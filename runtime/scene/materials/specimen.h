/* An element test: one point of a material, driven along a path of strain or stress. */
#pragma once

#include "world/world.h"

typedef struct specimen specimen;

/* A specimen's fields are its material's, and `columns`. */
extern const object_class specimen_class;

/* `settings` are a material's. A specimen has an empty world of its own, of `solver_class`. */
mpmrt_status specimen_create(host *host, const solver_class *solver_class,
                             const mpmrt_entry *settings, specimen **created);

/* Drives one leg of the path. `history` gets rows of doubles: at the start, and after each step. */
mpmrt_status specimen_drive(specimen *specimen, const mpmrt_entry *settings, mpmrt_array *history);
