/* Carries one member of Fields between the GPU's order and rows in the order of ids. */
#pragma once

#include "world/field_table.h"
#include "world/world.h"

/* Fills the last rows, from `from_solver` if that is not NULL. If they are not all, no sort may
 * have come since they were added. */
mpmrt_status field_copy_out(world *world, const char *member, const buffer *from_solver,
                            mpmrt_array *rows);

/* Allocates and fills the last `count` rows of a field that needs neither the solver nor the host.
 * Free them whatever this returns. */
mpmrt_status field_read_stored(world *world, field_name field, size_t count, mpmrt_array *rows);

/* Any rows, from `first` on. */
mpmrt_status field_copy_range(world *world, const char *member, const buffer *from_solver,
                              size_t first, mpmrt_array *rows);

/* All of them into a buffer, for a member of `words` words. */
mpmrt_status field_copy_to_buffer(world *world, const char *member, const buffer *from_solver,
                                  int words, const buffer *rows);

/* Writes the last rows, on the same condition. */
mpmrt_status field_copy_in(world *world, const char *member, const mpmrt_array *rows);

/* The same by a shader of the caller's, which has the rows and uniforms of particles/field.comp. */
mpmrt_status field_copy_in_by(world *world, kernel *kernel, const mpmrt_array *rows);

/* The tables of particles/rows.glsl. Release them whatever row_index_build returns. */
typedef struct row_index {
    buffer living, before;
} row_index;

mpmrt_status row_index_build(world *world, row_index *index);
void row_index_bind(const row_index *index, kernel *kernel);
void row_index_release(row_index *index);
