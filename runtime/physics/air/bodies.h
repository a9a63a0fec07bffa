/* Exchanges momentum between the air and the colliders. Free bodies are part of the projection. */
#pragma once

#include "physics/air/passes.h"

/* Finds each collider's box of cells. A step calls these three functions in their order. */
mpmrt_status air_place_bodies(air_flow *flow);

/* Before the solve: moves the free bodies by the momentum that their faces lost in forces.comp, and
 * adds their term to the goal. */
mpmrt_status air_meet_bodies(air_flow *flow, double seconds, poisson_goal *goal);

/* After the solve: adds the pressure, and calls response_apply for each collider. */
mpmrt_status air_push_bodies(air_flow *flow, double seconds, double lag);
