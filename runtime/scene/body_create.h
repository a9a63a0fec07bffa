/* Adds a body: fills its shape or reads its lists, and gives the new particles their values. */
#pragma once

#include "scene/body.h"

mpmrt_status body_create(world *world, const mpmrt_entry *settings, void **created);
