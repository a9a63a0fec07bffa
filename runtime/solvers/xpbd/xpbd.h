/* Moves ropes, cloths and soft bodies, a turn ahead of the particles. */
#pragma once

#include "sim/subsystem.h"

extern const subsystem_class xpbd_class;
