/* The setting `columns`, with which a user says which columns of a point file are x, y and z. */
#pragma once

#include "base/params.h"

enum { MAX_ROW_CELLS = 256, MAX_COLUMN_NAME = 127 };

typedef struct column_choice {
    int count; /* 2 or 3; 0 if the user has not chosen */
    bool is_by_name;
    char names[3][MAX_COLUMN_NAME + 1];
    int columns[3]; /* from 0 */
} column_choice;

/* The names arrive as one text, separated by commas or, if it has none, by spaces. */
#define COLUMNS_PARAM(offset)                                                                      \
    {                                                                                              \
        "columns", PARAM_VALUE, offset, 0, ANY, "",                                                \
            "the names of a point file's columns for x, y and z, or their numbers from 1",         \
            .kinds = KIND(TEXT) | KIND(ARRAY)                                                      \
    }

mpmrt_status column_choice_read(errors *errors, mpmrt_value given, column_choice *chosen);
