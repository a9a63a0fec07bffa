/* A line of a point file, cut into cells. */
#pragma once

#include "io/column_choice.h"
#include "io/input.h"

typedef struct row {
    char text[64 * MOST_CELLS];
    char *cells[MOST_CELLS]; /* without blanks or quotes about them */
    int total;               /* with the empty ones at the end */
    int count, filled;       /* up to the last that is not empty, and how many are not */
} row;

/* Joins the lines that follow to the input's line, for as long as a cell in quotes goes on. */
mpmrt_status row_complete(input *input);

/* A space stands for any run of blanks, but for one before a unit in brackets. */
void row_split(row *row, const char *line, char separator);

/* The same, but a line of blanks is cut at its tabs if they give the `expected` number of cells,
 * which may then be empty or hold words. With 0, any number of cells will do if none is empty. */
void row_split_values(row *row, const char *line, char separator, int expected);

bool row_has_number(const row *row, int place);
int row_count_numbers(const row *row);

/* The number of cells up to the last number. */
int row_width(const row *row);
