/* The particles as a checkpoint has them: an array for each column, in the order of the ids, with
 * no trace of lanes, sorts or anchors. */
#pragma once

#include "world/world.h"

typedef struct columns {
    mpmrt_entry entries[MAX_COLUMNS + 1];
    char keys[MAX_COLUMNS][COLUMN_NAME_SIZE + 16];
    size_t count;
} columns;

/* Free `columns` whatever columns_save returns. */
mpmrt_status columns_save(world *world, columns *columns);
void columns_free(columns *columns);

/* What the values in a file must stay within. */
typedef struct column_limits {
    uint32_t ids, materials, fields;
} column_limits;

/* Makes new storage from the entries under "particles". Sets `fault` to the key of an entry that
 * is missing or unsound, and then makes nothing. `path` is for messages. */
mpmrt_status columns_load(world *world, const char *path, const mpmrt_entry *entries,
                          column_limits limits, particles *loaded, const char **fault);
