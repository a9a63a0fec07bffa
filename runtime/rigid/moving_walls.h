/* Walls that the script has moved. Each is a collider in the shape of a plane, while the grid's
 * own wall stays at the domain's face behind it. */
#pragma once

#include "rigid/collider.h"

/* Sends each wall whose place in `wanted` differs from that in the world's settings on its way. */
mpmrt_status walls_glide(world *world, bounds wanted);

/* A face as the grid has it: one that has moved leaves its friction to its collider. */
wall standing_wall(const world *world, int face);

/* Where a face's wall is now, in metres from the domain's near corner. */
double wall_place(const world *world, int face);

/* Finds the collider of a face, or makes it there. */
mpmrt_status moving_wall_of(world *world, int face, collider **wall);
