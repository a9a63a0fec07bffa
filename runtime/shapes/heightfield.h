/* Terrain: what lies between a floor and a grid of heights. It is a mesh, or in 2D a polygon. */
#pragma once

#include "shapes/shape.h"

mpmrt_status heightfield_create(workshop workshop, const mpmrt_entry *settings, shape **created);
