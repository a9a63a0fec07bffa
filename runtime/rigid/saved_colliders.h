/* What a snapshot or a checkpoint keeps of colliders, sinks and moved walls. */
#pragma once

#include "world/world.h"

mpmrt_status colliders_serialize(system_state *system, codec *codec);
