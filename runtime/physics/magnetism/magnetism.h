/* Magnetism's system, which gives the field's forces to magnetic particles and free magnets. */
#pragma once

#include "physics/magnetism/magnet.h"

/* These solve for the present field, and change no state. */
mpmrt_status magnetism_field_at(world *world, const mpmrt_array *points, mpmrt_array *rows);
mpmrt_status magnetism_report_load(const magnet *magnet, report *report);
