/* A world as scripts see it: its settings and its clock. */
#pragma once

#include "world/world.h"

extern const object_class world_class;
