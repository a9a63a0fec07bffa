/* Which variant of the shaders a scene gets on this device. */
#pragma once

#include "solvers/mpm/plan.h"

enum { DEFINES_SIZE = 1024 };

bool shifts_liquids(const world *world);

/* Whether a node's fill is used, and so must count walls and colliders. */
bool measures_fill(const world *world);

/* The integer sums that each node has. */
int sum_planes(const world *world, const scales *scales);

/* The vec4s that the grid pass stores for each node. */
int node_vectors(const world *world, const scales *scales);

/* The small jobs that one work group takes together; 0 if there are no bundles. */
size_t jobs_per_bundle(const world *world, const scales *scales);

/* With `probing`, g2p only finds accelerations. */
void write_defines(const world *world, const scales *scales, bool probing,
                   char defines[DEFINES_SIZE]);
