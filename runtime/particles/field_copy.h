/* Copies one member of the struct Fields, in particles/fields.glsl, between the particles, which
 * the GPU keeps in sorted order, and rows, which are in the order of the ids. */
#pragma once

#include "world/field_table.h"
#include "world/world.h"

typedef struct field_transfer {
    const char *member;
    mpmrt_array rows;          /* if they have no data, the rows stay in `staging` */
    bool is_write;             /* from the rows to the particles */
    const buffer *staging;     /* NULL for the particles' spare storage */
    const buffer *from_solver; /* NULL, or floats for each particle, to read in place of `member` */

    /* A range begins at `first_row`. Otherwise the rows are the last ones: either all, or those of
     * particles that were added since the last sort. */
    bool is_range;
    size_t first_row;
} field_transfer;

mpmrt_status field_copy_rows(world *world, field_transfer transfer);

/* Allocates and reads the last `count` rows of a field that needs neither the solver nor the host.
 * Free them whatever this returns. */
mpmrt_status field_read_stored(world *world, field_name field, size_t count, mpmrt_array *rows);

/* Writes the last rows with the caller's kernel, which has the blocks and uniforms of
 * particles/field.comp. */
mpmrt_status field_copy_in_by(world *world, kernel *kernel, const mpmrt_array *rows);

/* The tables with which particles/rows.glsl finds the row of an id. Release them whatever
 * row_index_build returns. */
typedef struct row_index {
    buffer living, before;
} row_index;

mpmrt_status row_index_build(world *world, row_index *index);
void row_index_bind(const row_index *index, kernel *kernel);
void row_index_release(row_index *index);
