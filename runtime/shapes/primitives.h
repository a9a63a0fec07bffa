/* Shapes that a few numbers describe. A shape's axis, if it has one, is the first of its frame. */
#pragma once

#include "shapes/shape.h"

/* rod_create makes cylinders and capsules. */
shape_constructor box_create, sphere_create, rod_create, torus_create, plane_create;
