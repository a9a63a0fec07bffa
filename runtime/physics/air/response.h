/* How a collider answers the air in one of the air's steps.
 *
 * During a turn it feels the drag that is expected of the air, so that friction can hold it. At the
 * end it takes the difference from the true impulse, so that momentum is kept. Loads are about its
 * anchor. */
#pragma once

#include "physics/air/air.h"
#include "physics/air/six.h"
#include "rigid/collider.h"

typedef struct response {
    six impulse;         /* from the air, were its motion to stay as it is */
    six_by_six burden;   /* what a change of its motion takes off that */
    six_by_six mobility; /* with that burden; 0 unless it is free */
} response;

/* A free body that the air's cells are too coarse for. */
bool is_small(const collider *collider, const air *air);

vector anchor_to_centroid(const collider *collider);

/* For one that fills cells. */
response response_of(const collider *collider, six impulse, const six_by_six *burden);

/* For a small one in air of that velocity, of which it may hold `most_mass` to its own. */
response response_of_small(const collider *collider, vector velocity, double most_mass,
                           double seconds);

/* The change of its motion, and the whole impulse of the air with that change. */
six response_change(const response *response, const collider *collider, double seconds);
six response_impulse(const response *response, const collider *collider, double seconds);

/* The impulse of the air's weight on a free body. */
six buoyancy_of(const collider *collider, double seconds);

/* Changes the collider. What it expects follows the true drag within `lag` seconds. */
void response_apply(const response *response, collider *collider, double seconds, double lag);
