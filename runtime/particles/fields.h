/* The particles' fields as users see them: SI units, one row per particle, in the order added. */
#pragma once

#include "compute/user_buffer.h"
#include "constitutive/material.h"
#include "particles/field_copy.h"

mpmrt_status field_find(world *world, const char *name, field_name *found);

/* The fields are numbered below this. One that users do not have has a name of NULL. */
int field_count(const world *world);
const char *field_public_name(const world *world, int field);
const char *field_unit(const world *world, field_name field);

/* An array of the field's type and width, without data. */
mpmrt_array field_shape(const world *world, field_name field, size_t count);

bool field_is_vector(const world *world, field_name field);

mpmrt_status field_read(world *world, field_name field, mpmrt_array *rows);

mpmrt_status field_read_row(world *world, field_name field, size_t row, double values[9]);

/* Into a new buffer of 32-bit scalars. */
mpmrt_status field_copy(world *world, field_name field, user_buffer **copy);

/* `given` may also be a flat list of the rows' numbers. */
mpmrt_status field_write(world *world, field_name field, const mpmrt_array *given);

/* For a message: "particle 7 (jelly, of the model elastic)", or "a particle" for UINT32_MAX.
 * Leaves the present message alone. */
enum { PARTICLE_NAME_SIZE = 400 };
void name_particle(world *world, uint32_t id, char name[PARTICLE_NAME_SIZE]);

/* Refuses rows that the field cannot hold, except those that equal `present`, which may be NULL.
 * `name` is what the user calls them. */
mpmrt_status field_check(world *world, field_name field, const char *name, const mpmrt_array *rows,
                         const mpmrt_array *present);

/* Writes checked rows to the particles that were added last. */
mpmrt_status field_write_newest(world *world, field_name field, const mpmrt_array *rows);
