/* Terrain: the solid between a floor and a grid of heights. It becomes a mesh, or in 2D a polygon.
 */
#pragma once

#include "shapes/shape.h"

shape_constructor heightfield_create;
