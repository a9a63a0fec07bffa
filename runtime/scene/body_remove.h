#pragma once

#include "scene/body.h"

/* Takes the body's particles out of the world. The body itself stays, since a snapshot or a
 * checkpoint may bring them back. */
mpmrt_status body_remove(world *world, const body *removed);
