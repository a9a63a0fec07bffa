/* Reads the lines above a point file's first point, and decides which columns are x, y and z: the
 * user's choice, or else those that a header names, or else the first. Ambiguity is an error. */
#pragma once

#include "io/points/header.h"

#define CHOOSE_COLUMNS "say which are x, y and z, as in columns = { 2, 3, 4 }"

typedef struct preamble {
    input *input;
    const column_choice *chosen;

    header header; /* the last header before the points */
    size_t header_line;
    bool header_is_comment;
    const char *title; /* the last other line of text after the header */
    size_t title_line;
    const char *comment; /* the last comment, without its prefix */
    size_t comment_line;

    char separator;            /* 0 until the first point */
    int dimension, columns[3]; /* set by preamble_find_columns */
} preamble;

static inline bool must_guess(const preamble *preamble) {
    return !preamble->header.dimension && !preamble->chosen->count;
}

/* The length of a comment's prefix, or 0 for other lines, such as a spreadsheet's #N/A or #REF!. */
size_t comment_prefix(const char *line);

/* Records the current line as a header, a comment or a title or, if it is the first point, sets
 * the separator. `declared_count` is the number of points that an earlier line gave, or 0. */
void preamble_examine(preamble *preamble, double declared_count);

/* Returns the error for a file that ends before its first point. */
mpmrt_status preamble_refuse(const preamble *preamble);

/* Sets the dimension and the columns, or refuses the file. `row` is the first point. */
mpmrt_status preamble_find_columns(preamble *preamble, const row *row);
