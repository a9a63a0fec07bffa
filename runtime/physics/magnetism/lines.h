/* Field lines for pictures. They are traced through a coarse lattice of the field. */
#pragma once

#include "physics/magnetism/field.h"

typedef struct field_lines {
    buffer lattice, seeds, marks;
} field_lines;

void lines_init(field_lines *lines, world *world);
void lines_free(field_lines *lines);

/* After a solve. */
mpmrt_status lines_trace(field_lines *lines, magnetic_field *field, int count, overlay *overlay);
