/* A collider's shape as triangles. */
#pragma once

#include "rigid/collider.h"

/* Adds the triangles in the collider's present pose. A 2D collider becomes a thin slab. */
mpmrt_status collider_add_mesh(collider *collider, trimesh *trimesh);
