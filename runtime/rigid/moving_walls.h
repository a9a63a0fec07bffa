/* Walls that the script has moved. Each is a collider in the shape of a plane, while the grid's
 * own wall stays at the domain's face behind it. */
#pragma once

#include "rigid/collider.h"

/* Sets each wall moving whose position in `wanted` differs from the world's settings. */
mpmrt_status walls_glide(world *world, bounds wanted);

/* The wall that the grid applies at a face. A moved wall leaves its friction to its collider. */
wall standing_wall(const world *world, int face);

/* Where a face's wall is now, in metres from the domain's near corner. */
double wall_place(const world *world, int face);

/* Finds the collider of a face, or makes one at the domain's face. */
mpmrt_status moving_wall_of(world *world, int face, collider **wall);
