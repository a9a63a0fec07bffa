/* Field lines for pictures, which are traced through a coarse lattice of the field. */
#pragma once

#include "physics/magnetism/field.h"

/* Draws the lines that the overlay asks for. The field must be solved. */
mpmrt_status field_trace_lines(magnetic_field *field, overlay *overlay);
