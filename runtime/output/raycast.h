/* Finds the first particle or collider along a ray. */
#pragma once

#include "world/world.h"

/* Reports the id of a `particle` or of a `collider`, the `position` and the `distance`; or nothing
 * if the ray meets neither within the domain. */
mpmrt_status raycast_report(world *world, const mpmrt_entry *settings, report *report);
