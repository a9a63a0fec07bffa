/* The regions of air that colliders seal off, each of which is solved by itself. */
#pragma once

#include "physics/air/passes.h"

/* The two times of a step at which divergences are summed, as in physics/air/regions.glsl. */
typedef enum tally_time { WHEN_CARRYING, WHEN_PROJECTING } tally_time;

/* After air_prepare. It starts the sums afresh. */
mpmrt_status air_find_regions(air_flow *flow);

/* Sums the divergence over each sealed region, in a step of `seconds`. */
mpmrt_status air_tally(air_flow *flow, tally_time when, double seconds);
