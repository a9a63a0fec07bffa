/* What a checkpoint keeps to tell whether a world is of its scene: the fixed settings, and the
 * census. */
#pragma once

#include "world/world.h"

mpmrt_status scene_save(codec *codec, const world *world);

/* Refuses another scene, with a reason in which the checkpoint is "it". */
mpmrt_status scene_match(codec *codec, const world *world, errors *reason);

/* A run that was begun in version 1 also takes the transfer of that version, and no softening. */
void scene_load(codec *codec, world *world);

/* How many the checkpoint's world had made. */
int64_t scene_made(codec *codec, part_kind kind);

static inline mpmrt_status refuse_lacking(errors *reason, const char *noun) {
    return REFUSE(reason,
                  "this simulation lacks one of its %ss. One that was made during the run must be "
                  "made again first, as in on_resume",
                  noun);
}
