/* The particles' fields as users see them: SI units, one row per particle, in the order added. */
#pragma once

#include "sim/world.h"

typedef enum field_name {
    FIELD_ID,
    FIELD_POSITION,
    FIELD_VELOCITY,
    FIELD_AFFINE,
    FIELD_MASS,
    FIELD_MATERIAL,
    FIELD_BODY,
    FIELD_DEFORMATION,
    FIELD_VOLUME_RATIO,
    FIELD_DENSITY,
    FIELD_PRESSURE,
    FIELD_STRESS,
    PUBLIC_FIELDS,
    FIELD_ELASTIC_ENERGY = PUBLIC_FIELDS,
    FIELD_SHARE,
} field_name;

mpmrt_status field_find(world *world, const char *name, field_name *found);

/* An array of the field's type and width, without data. */
mpmrt_array field_shape(const world *world, field_name field, size_t count);

mpmrt_status field_read(world *world, field_name field, mpmrt_array *rows);
mpmrt_status field_write(world *world, field_name field, const mpmrt_array *rows);

/* Refuses rows that the field cannot hold, except those that equal `present`, which may be NULL.
 * `name` is what the user calls them. */
mpmrt_status field_check(world *world, field_name field, const char *name, const mpmrt_array *rows,
                         const mpmrt_array *present);

/* Writes checked rows to the particles that were added last. */
mpmrt_status field_write_newest(world *world, field_name field, const mpmrt_array *rows);

/* Adds the columns for particles whose mass, volume or depth is their own. */
void layout_add_sizes(layout *layout);
