/* The shapes that a few numbers describe. Those with an axis have it first in their frame. */
#pragma once

#include "shapes/shape.h"

mpmrt_status box_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status sphere_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status cylinder_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status capsule_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status torus_create(workshop workshop, const mpmrt_entry *settings, shape **created);
mpmrt_status plane_create(workshop workshop, const mpmrt_entry *settings, shape **created);

/* These two work in the shape's own frame. */
double primitive_distance(const shape *shape, vector point);
double primitive_reach(const shape *shape, vector direction);

double distance_to_box(const double half[3], vector point);
