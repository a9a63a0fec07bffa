/* The lines above a point file's points, and which columns they make x, y and z: those that the
 * user chooses, or that a header names, or the first of a file with no header. A doubt is refused.
 */
#pragma once

#include "io/header.h"

#define CHOOSE "say which are x, y and z, as in columns = { 2, 3, 4 }"

typedef struct preamble {
    input *input;
    const column_choice *chosen;

    header header; /* the last before the points */
    size_t header_line;
    bool header_is_comment;
    const char *title; /* the last line of text after that */
    size_t title_line;
    const char *remark; /* the last comment, without its mark */
    size_t remark_line;

    char separator;           /* 0 until the first point */
    int dimension, places[3]; /* once they are settled */
} preamble;

static inline bool is_guessed(const preamble *preamble) {
    return !preamble->header.dimension && !preamble->chosen->count;
}

/* How long the mark is that begins a comment, or 0. A spreadsheet's #N/A or #REF! is no mark. */
size_t comment_mark(const char *line);

/* Takes the input's line as a header or a title or, if it is the first point, finds the separator.
 * `declared` is the count of points on a line above, or 0. */
void preamble_examine(preamble *preamble, double declared);

/* Says why a file has ended before its first point. */
mpmrt_status preamble_refuse(const preamble *preamble);

/* Settles the columns, or refuses the file. The row is the input's line, and the first point. */
mpmrt_status preamble_settle(preamble *preamble, const row *row);
