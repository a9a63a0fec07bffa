/* Moves a world's air, if it has any, and trades momentum and heat between it and the particles. */
#pragma once

#include "world/world.h"

extern const system_class air_flow_class;
