/* Makes any kind of shape by its name. */
#pragma once

#include "shapes/shape.h"

bool shape_needs_gpu(const char *name);
mpmrt_status shape_create(shape_args args, const char *name, const mpmrt_entry *entries,
                          shape **created);
