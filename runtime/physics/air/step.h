/* One step of the air: advection, forces and the pressure's projection. */
#pragma once

#include "physics/air/passes.h"

/* Makes room, finds the blocked cells and the vorticity, and starts the extrema afresh. */
mpmrt_status air_prepare(air_flow *flow);

/* Takes a step, after air_prepare has found the `extrema`. A step of 0 only projects. The drag
 * that colliders expect relaxes to the true drag within `lag` seconds. */
mpmrt_status air_step(air_flow *flow, double seconds, air_extrema extrema, double lag);
