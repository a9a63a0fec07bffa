/* A collider as scripts see it: its keys and fields, which describe its pivot's motion. */
#pragma once

#include "rigid/collider.h"

extern const object_class collider_class;

mpmrt_status collider_create(world *world, const mpmrt_entry *settings, void **created);
mpmrt_status collider_move_to(collider *collider, const mpmrt_entry *settings);
