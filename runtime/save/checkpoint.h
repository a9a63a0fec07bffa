/* A simulation's whole state in a file. docs/checkpoints.md has the format. */
#pragma once

#include "world/world.h"

/* `note` is the host's own text. */
mpmrt_status checkpoint_save(world *world, const char *path, const char *note);

/* `world` must have been built by the script that saved the file. */
mpmrt_status checkpoint_restore(world *world, const char *path);

/* Checks the file, and gives its time, steps and note. */
mpmrt_status checkpoint_describe(errors *errors, const char *path, report *report);
