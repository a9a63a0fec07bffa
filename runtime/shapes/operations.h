/* Shapes that are made from other shapes. */
#pragma once

#include "shapes/shape.h"

/* boolean_create makes unions, differences and intersections. */
shape_constructor boolean_create, shell_create;
shape_constructor translated_create, rotated_create, scaled_create, fitted_create;

/* Copies a shape, with caps over the holes of its open meshes. A flat sheet stays open. */
mpmrt_status shape_filled(const shape *open, errors *errors, shape **created);
