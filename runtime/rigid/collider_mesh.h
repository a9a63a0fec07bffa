/* A collider's shape as triangles. */
#pragma once

#include "rigid/collider.h"

/* Adds them where it stands. One of 2D is a thin slab. */
mpmrt_status collider_add_mesh(collider *collider, soup *soup);
