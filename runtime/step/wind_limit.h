/* The limit that wind forces set on the time step. */
#pragma once

#include "world/world.h"

/* The longest substep in which they balance gravity and the other forces at the right speed. */
double winds_longest_substep(const world *world);

/* Warns once if a fixed dt is longer than that, or if that makes a run very long. */
void winds_check_substep(const world *world);
