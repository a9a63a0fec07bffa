/* The fixed settings and the signature, which tell whether a checkpoint is of a world's scene. */
#pragma once

#include "world/world.h"

/* Saves the settings that cannot be assigned, or refuses saved ones that differ. */
mpmrt_status fixed_settings_serialize(codec *codec, const settings *settings, errors *reason);

/* Checking refuses another scene, with a reason in which the checkpoint is "it". Loading a run that
 * was begun in version 1 also takes the transfer of that version, and no softening. */
mpmrt_status scene_serialize(codec *codec, world *world);
