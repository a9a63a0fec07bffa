/* A world as scripts see it: its settings, its clock and its health. */
#pragma once

#include "world/world.h"

extern const object_class world_class;

void world_report_health(const world *world, report *report);
