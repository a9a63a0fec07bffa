/* The particles' fields as users see them: SI units, one row per particle, in the order added. */
#pragma once

#include "compute/user_buffer.h"
#include "constitutive/material.h"
#include "particles/field_copy.h"

mpmrt_status field_find(world *world, const char *name, field_name *found);

/* Fields are numbered from 0 up to field_count. An internal field's public name is NULL. */
int field_count(const world *world);
const char *field_public_name(const world *world, int field);
field_def field_describe(const world *world, field_name field);
bool field_is_own(const world *world, field_name field); /* whether sim:field made it */
const char *field_unit(const world *world, field_name field);

/* An array of the field's type and width, without data. */
mpmrt_array field_shape(const world *world, field_name field, size_t count);
bool field_is_vector(const world *world, field_name field);

/* Allocates and fills a row for each particle. */
mpmrt_status field_read(world *world, field_name field, mpmrt_array *rows);
mpmrt_status field_read_row(world *world, field_name field, size_t row, double values[9]);

/* Reads the field into a new GPU buffer of 32-bit scalars. */
mpmrt_status field_copy(world *world, field_name field, user_buffer **copy);

/* `given` may also be a flat list of the rows' numbers. */
mpmrt_status field_write(world *world, field_name field, const mpmrt_array *given);

/* Describes a particle for a message: "particle 7 (jelly, of the model 'elastic')", or "a particle"
 * for the id UINT32_MAX. Keeps the present error message. */
enum { PARTICLE_NAME_SIZE = 400 };
void name_particle(world *world, uint32_t id, char name[PARTICLE_NAME_SIZE]);

/* Refuses rows that the field cannot hold, except those that equal `present`, which may be NULL.
 * Messages call the rows `name`. */
mpmrt_status field_check(world *world, field_name field, const char *name, const mpmrt_array *rows,
                         const mpmrt_array *present);

/* Writes checked rows to the particles that were added last. */
mpmrt_status field_write_newest(world *world, field_name field, const mpmrt_array *rows);
