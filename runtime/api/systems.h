/* The one list of all that a simulation can have. */
#pragma once

#include "world/system.h"

extern const system_class *const all_systems[];
