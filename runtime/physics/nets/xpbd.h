/* Moves ropes, cloths and soft bodies, a turn ahead of the particles. */
#pragma once

#include "world/system.h"

extern const system_class xpbd_class;
