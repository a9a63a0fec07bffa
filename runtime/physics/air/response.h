/* How a collider responds to one step of the air. Loads are about the collider's anchor.
 *
 * During a coupling interval, a collider feels the drag that it expects, so that friction can hold
 * it. At the end, it takes the difference from the true impulse, so that momentum is conserved. */
#pragma once

#include "physics/air/air.h"
#include "physics/air/spatial.h"
#include "rigid/collider.h"

typedef struct response {
    spatial impulse;           /* from the air, if the collider's motion did not change */
    spatial_matrix added_mass; /* times a change of motion, it is taken off that impulse */
    spatial_matrix mobility;   /* the inverse of inertia plus added mass; 0 unless it is free */
} response;

/* Whether a collider is a free body that is too small for the air's cells to resolve. */
bool is_small(const collider *collider, const air *air);

vector anchor_to_centroid(const collider *collider);

/* The response of a collider that blocks cells. */
response response_of(const collider *collider, spatial impulse, const spatial_matrix *added_mass);

/* The response of a small body to air at `velocity`. It drags along at most `most_mass` of air. */
response response_of_small(const collider *collider, vector velocity, double most_mass,
                           double seconds);

/* The change of the collider's motion, and the air's whole impulse given that change. */
spatial response_change(const response *response, const collider *collider, double seconds);
spatial response_impulse(const response *response, const collider *collider, double seconds);

/* Changes the collider's motion. Its expected drag relaxes to the true one within `lag` seconds. */
void response_apply(const response *response, collider *collider, double seconds, double lag);
