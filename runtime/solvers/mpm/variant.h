/* Which variant of the shaders a scene gets on this device. */
#pragma once

#include "solvers/mpm/plan.h"

enum { DEFINES_SIZE = 1024 };

bool shifts_liquids(const world *world);

/* Whether a node's fill is used, and so must count walls and colliders. */
bool measures_fill(const world *world);

/* As in solvers/mpm/sums.glsl. */
int sum_planes(const world *world, const scales *scales);

/* As in solvers/mpm/velocities.glsl. */
int node_vectors(const world *world, const scales *scales);

/* As in solvers/mpm/job_queue.glsl; 0 if there are no bundles. */
size_t jobs_per_bundle(const world *world, const scales *scales);

/* With `probing`, gathering only finds accelerations. */
void write_defines(const world *world, const scales *scales, bool probing,
                   char defines[DEFINES_SIZE]);
