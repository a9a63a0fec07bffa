/* A line of a point file, cut into cells. */
#pragma once

#include "io/column_choice.h"
#include "io/input.h"

typedef struct row {
    char text[64 * MAX_ROW_CELLS];
    char *cells[MAX_ROW_CELLS]; /* without surrounding blanks or quotes */
    int total;                  /* the number of cells, with trailing empty ones */
    int count;                  /* the number of cells, without trailing empty ones */
    int filled;                 /* the number of cells that are not empty */
} row;

/* Joins the following lines to the current one, for as long as a quoted cell continues. */
mpmrt_status row_join_quoted(input *input);

/* A `separator` of space means any run of blanks, except before a bracketed unit, as in "x (m)". */
void row_split(row *row, const char *line, char separator);

/* As row_split, but a blank-separated line is cut only at its tabs if that gives `expected` cells,
 * which may then be empty or hold spaces. With 0, any number of filled cells will do. */
void row_split_values(row *row, const char *line, char separator, int expected);

bool row_has_number(const row *row, int column);
int row_count_numbers(const row *row);

/* The number of cells up to the last number. */
int row_width(const row *row);
