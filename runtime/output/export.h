/* Collects the particles' fields for export. */
#pragma once

#include "io/dataset.h"
#include "particles/fields.h"

/* A list of fields, which arrives as text with spaces or commas between the names. */
#define FIELDS_PARAM(offset)                                                                       \
    {                                                                                              \
        "fields", PARAM_VALUE, offset, 0, ANY, "",                                                 \
            "a list of names, such as { 'position', 'stress' }", .kinds = KIND(TEXT)               \
    }

typedef mpmrt_status field_visitor(world *world, field_name field, void *user);
mpmrt_status fields_visit(world *world, const char *names, field_visitor *visit, void *user);

/* If `names` is NULL, it takes the default fields. */
mpmrt_status particles_dataset(world *world, const char *names, bool needs_position,
                               dataset **made);
