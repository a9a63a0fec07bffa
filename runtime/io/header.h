/* The line of a point file that names its columns. */
#pragma once

#include "io/row.h"

typedef struct header {
    int dimension; /* 0 if the line does not name x and y */
    int places[3];
    int names, numbers; /* how many cells it has, and how many of those are numbers */
    int not_in_metres;  /* the column, from 1, of an axis in another unit, or 0 */
    int rivals[2];      /* if they differ, the places of two names for one axis */
} header;

/* Looks for the chosen names or, if there are none, for the usual ones. */
header header_of(const char *line, const column_choice *chosen);

/* Whether a cell is a name of the metre, perhaps in brackets. */
bool names_metres(const char *cell);

/* Whether a cell is the label of a spreadsheet's row of totals or means. */
bool names_summary(const char *cell);
