/* The message for an unknown name, which suggests the nearest known name or lists them all. */
#pragma once

#include "base/error.h"

typedef struct spelling {
    const char *given, *nearest;
    size_t distance;
    char choices[900];
} spelling;

spelling spelling_begin(const char *given);
void spelling_offer(spelling *spelling, const char *known);

/* Sets the message "unknown <what> '<given>'; did you mean ...". */
void spelling_explain(const spelling *spelling, errors *errors, const char *what);

/* Finds `name` in a table whose rows each begin with a name, or returns -1 with that message. */
int spelling_find(errors *errors, const char *what, const char *name, const void *rows,
                  size_t count, size_t row_size);
#define FIND_NAMED(errors, what, name, rows)                                                       \
    spelling_find(errors, what, name, rows, COUNT_OF(rows), sizeof((rows)[0]))
