/* Shapes that are made from others. */
#pragma once

#include "shapes/shape.h"

mpmrt_status union_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status difference_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status intersection_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status shell_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status translated_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status rotated_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status scaled_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status fitted_create(workshop workshop, const mpmrt_entry *settings, shape **created);

/* The shape with fans over the holes of its open meshes. A flat sheet stays open. */
mpmrt_status shape_filled(const shape *open, errors *errors, shape **created);
