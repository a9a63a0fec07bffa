/* The air as users see it: one row for each cell, at its centre, ordered by x, then y, then z. */
#pragma once

#include "io/dataset.h"
#include "physics/air/air.h"

mpmrt_status air_read(const air *air, const char *field, mpmrt_array *rows);
mpmrt_status air_write(air *air, const char *field, const mpmrt_array *given);
mpmrt_status air_report_totals(const air *air, report *report);

/* The dataset has every field. */
mpmrt_status air_dataset(const air *air, dataset **made);
