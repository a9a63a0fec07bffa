/* Gives magnetic particles and free magnets the forces of the field, and answers for that field. */
#pragma once

#include "physics/magnetism/magnet.h"

/* These solve for the present state, and change nothing. */
mpmrt_status magnetism_field_at(world *world, const mpmrt_array *points, mpmrt_array *rows);
mpmrt_status magnetism_report_load(const magnet *magnet, report *report);
