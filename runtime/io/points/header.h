/* The line of a point file that names its columns. */
#pragma once

#include "io/points/row.h"

typedef struct header {
    int dimension;      /* 0 if the line does not name x and y */
    int columns[3];     /* of x, y and z, from 0 */
    int names, numbers; /* how many cells the line has, and how many are numbers */
    int not_in_metres;  /* the column, from 1, of an axis in another unit, or 0 */
    int duplicates[2];  /* if these differ, two columns that name the same axis */
} header;

/* Looks for the user's chosen names or, if there are none, for the usual names of axes. */
header header_of(const char *line, const column_choice *chosen);

/* Whether a cell is a name of the metre, perhaps in brackets. */
bool names_metres(const char *cell);

/* Whether a cell is the label of a spreadsheet's row of totals or means. */
bool names_summary(const char *cell);
