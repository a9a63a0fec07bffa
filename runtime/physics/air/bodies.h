/* Trades momentum between the air and the colliders. The free ones are part of the projection. */
#pragma once

#include "physics/air/passes.h"

/* Lists where each collider is in the air's grid. The calls below follow in their order. */
mpmrt_status air_place_bodies(air_flow *flow);

/* After physics/air/forces.comp: the free bodies yield to what the faces that they move have lost.
 * Gives the goal their term. */
mpmrt_status air_meet_bodies(air_flow *flow, double seconds, poisson_goal *goal);

/* After the solve: they yield to the pressure too, and each collider takes its impulse. See
 * response_apply for `lag`. */
mpmrt_status air_push_bodies(air_flow *flow, double seconds, double lag);
