/* Wind forces: their limit on the time step, and their action on free bodies, which feel those that
 * are not restricted to a material. */
#pragma once

#include "world/world.h"

/* The longest substep in which they balance gravity and the other forces at the right speed. */
double winds_longest_substep(const world *world);

/* Warns once if a fixed dt is longer than that, or if that makes a run very long. */
void winds_check_substep(const world *world);

size_t winds_count(const world *world);

/* Sets the uniforms of rigid/winds.glsl. */
void winds_bind(const world *world, kernel *kernel);

/* The most that they give a body with this velocity. One that takes up a wind within a cell counts
 * as taking a cell. */
double winds_acceleration(const world *world, vector velocity);
