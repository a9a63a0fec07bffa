/* Makes any kind of shape by its name. */
#pragma once

#include "shapes/shape.h"

/* rod_create makes cylinders and capsules. */
shape_constructor box_create, sphere_create, rod_create, torus_create, plane_create;
shape_constructor heightfield_create;

const char *shape_kind_name(shape_kind kind);
bool shape_needs_gpu(const char *name);
mpmrt_status shape_create(shape_args args, const char *name, const mpmrt_entry *entries,
                          shape **created);
