/* Moves ropes, cloths and soft bodies, a turn ahead of the particles. */
#pragma once

#include "world/subsystem.h"

extern const subsystem_class xpbd_class;
