/* The setting `columns`, with which a user says which columns of a point file are x, y and z. */
#pragma once

#include "base/params.h"

enum { MOST_CELLS = 256, LONGEST_NAME = 127 };

typedef struct column_choice {
    int count; /* 0 if none was made */
    bool is_by_name;
    char names[3][LONGEST_NAME + 1];
    int places[3]; /* from 0 */
} column_choice;

/* Names arrive as text with commas between them or, if it has none, with spaces. */
#define COLUMNS_PARAM(offset)                                                                      \
    {                                                                                              \
        "columns", PARAM_VALUE, offset, 0, ANY, "",                                                \
            "the names of a point file's columns for x, y and z, or their numbers from 1",         \
            .kinds = KIND(TEXT) | KIND(ARRAY)                                                      \
    }

mpmrt_status column_choice_read(errors *errors, mpmrt_value given, column_choice *chosen);
