#include "io/points/preamble.h"

#include <ctype.h>
#include <string.h>

#include "io/geometry.h"

size_t comment_prefix(const char *line) {
    const char *start = line + strspn(line, " \t");
    size_t capitals = *start == '#' ? strspn(start + 1, "/0ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    bool is_error = capitals > 2 && (strspn(start + 1 + capitals, "!?") || start[2] == '/');
    return strspn(start, "#/%") && !is_error ? strspn(line, "#/% \t") : 0;
}

/* Skips a label, such as the first word of "columns: x y z". */
static const char *without_label(const char *comment) {
    const char *end = strstr(comment, ": ");
    return end ? end + 2 : comment;
}

static bool take_header(preamble *preamble, const char *line) {
    size_t mark = comment_prefix(line);
    const column_choice *chosen = preamble->chosen;
    header found = header_of(mark ? without_label(line + mark) : line, chosen);
    found = found.dimension ? found : header_of(line + mark, chosen);
    /* A comment such as "max x y z 4 5 6" states values, and names no columns. */
    bool states_values = found.numbers > 0 && !chosen->is_by_name;
    bool follows_header = preamble->header.dimension && !preamble->header_is_comment;
    if (!found.dimension || (mark && (states_values || follows_header))) {
        return false;
    }
    preamble->header = found;
    preamble->header_line = preamble->input->line;
    preamble->header_is_comment = mark;
    preamble->title = NULL;
    return true;
}

/* Whether every cell looks like a number, even one in a form that cannot be parsed. */
static bool looks_like_point(const row *row) {
    int alike = 0;
    for (int i = 0; i < row->count; i++) {
        const char *cell = row->cells[i] + strspn(row->cells[i], "+-.");
        alike += isdigit((unsigned char)*cell) && cell[strlen(cell) - 1] != ',';
    }
    return alike >= 3 && alike == row->filled;
}

/* Returns 0 if the line is not a point. The comma is tried last, since beside any other separator
 * it is a decimal mark. */
static char find_separator(const preamble *preamble, const char *line) {
    const column_choice *chosen = preamble->chosen;
    const int *columns = chosen->count && !chosen->is_by_name ? chosen->columns : NULL;
    char found = 0;
    int most = 1;
    row row;
    for (const char *separator = ";| ,"; *separator; separator++) {
        row_split_values(&row, line, *separator, preamble->header.names);
        int numbers = row_count_numbers(&row);
        bool is_expected =
            preamble->header.dimension ||
            (columns && row_has_number(&row, columns[0]) && row_has_number(&row, columns[1]));
        bool is_point = numbers > most && (2 * numbers >= row.filled || is_expected);
        if ((!found && looks_like_point(&row)) ||
            (is_point && (*separator == ';' || numbers == row.filled))) {
            return *separator;
        }
        if (is_point) {
            found = *separator;
            most = numbers;
        }
    }
    return found;
}

/* Whether this is the title in a molecular XYZ file, which has a count, a line of any text, and
 * then that many points. */
static bool is_xyz_title(const input *input, double declared_count) {
    if (input->line != 2 || !has_extension(input, ".xyz") ||
        !input->rest[strspn(input->rest, "0123456789+-.eE,;| \t")]) {
        return false;
    }
    double lines = 0;
    for (const char *at = input->next; *(at += strspn(at, " \t\r\n")); at += strcspn(at, "\r\n")) {
        lines++;
    }
    return lines == declared_count;
}

void preamble_examine(preamble *preamble, double declared_count) {
    const char *line = preamble->input->rest;
    if (take_header(preamble, line) ||
        (declared_count > 0 && is_xyz_title(preamble->input, declared_count))) {
        return;
    }
    if (comment_prefix(line)) {
        preamble->comment = without_label(line + comment_prefix(line));
        preamble->comment_line = preamble->input->line;
        return;
    }
    char separator = find_separator(preamble, line);
    bool awaits_header = preamble->chosen->is_by_name && !preamble->header.dimension;
    if (!awaits_header) {
        preamble->separator = separator;
    }
    if (!separator && line[strspn(line, " \t,;|\"'-=_:+*")]) {
        preamble->title = line;
        preamble->title_line = preamble->input->line;
    }
}

/* ---- Finding the columns, at the first point ------------------------------------------------- */

/* Refuses a title with a cell for each column, which is an unknown header or a broken point. */
static mpmrt_status check_title(const preamble *preamble, const row *first) {
    row title;
    row_split_values(&title, preamble->title, preamble->separator, first->count);
    int spare = title.filled - first->filled;
    bool is_near = preamble->title_line + 1 == preamble->input->line;
    /* Blanks also separate a title's words, so with blanks the count must be exact. */
    bool is_row = preamble->separator != ' ' || strchr(preamble->title, '\t')
                      ? spare >= 0
                      : spare == 0 && is_near;
    /* A header may have no name for the rows' labels. */
    is_row = is_row || (spare == -1 && title.filled >= 3 && is_near);
    bool is_units = true;
    bool has_coordinate = false;
    for (int axis = 0; axis < preamble->dimension; axis++) {
        int column = preamble->columns[axis];
        is_units = is_units && column < title.count && names_metres(title.cells[column]);
        has_coordinate = has_coordinate || row_has_number(&title, column);
    }
    bool is_below_header = preamble->header.dimension && !preamble->header_is_comment;
    bool is_explained = preamble->chosen->count && !has_coordinate;
    if (is_units || is_explained || !(is_row || (is_below_header && has_coordinate))) {
        return MPMRT_OK;
    }
    return BAD_INPUT(preamble->input, preamble->title_line, "'%.100s' is neither a point nor %s",
                     preamble->title,
                     is_below_header || has_coordinate
                         ? "a header that names x, y and z; mend it, or begin it with #"
                         : "a header that names x, y and z in metres; " CHOOSE_COLUMNS
                           ", or begin the line with # if it is a title");
}

/* Refuses a comment with a name for each column, since NumPy writes its header so. Three words
 * over three columns are let through, since they may be an ordinary comment. */
static mpmrt_status check_comment(const preamble *preamble, const row *first) {
    row comment;
    row_split_values(&comment, preamble->comment, preamble->separator, first->count);
    bool is_header = preamble->comment_line + 1 == preamble->input->line &&
                     comment.count == first->count && row_count_numbers(&comment) == 0 &&
                     (preamble->separator != ' ' || first->count > 3);
    return is_header
               ? BAD_INPUT(
                     preamble->input, preamble->comment_line,
                     "'%.100s' has a name for each column, but not x, y and z; " CHOOSE_COLUMNS,
                     preamble->comment)
               : MPMRT_OK;
}

mpmrt_status preamble_refuse(const preamble *preamble) {
    if (!preamble->chosen->is_by_name || preamble->header.dimension) {
        return BAD_FILE(preamble->input, "it has no points: no line is a row of numbers");
    }
    return BAD_FILE(preamble->input, "no line of text has all of the names in columns%s%.200s",
                    preamble->title ? "; the last is: " : "",
                    preamble->title ? preamble->title : "");
}

/* Whether the row is 0, 1, 2 and so on, which are pandas' default names for columns. */
static bool counts_columns(const row *row) {
    int first = row->count - row->filled;
    for (int i = first; i < row->count; i++) {
        double number = 0;
        const char *cell = row->cells[i];
        if (cell[strspn(cell, "0123456789")] || !parse_number(cell, &number) ||
            number != i - first) {
            return false;
        }
    }
    return true;
}

/* R quotes the name of each row, and gives that column no name. */
static bool begins_with_row_name(const preamble *preamble, const row *row) {
    const char *line = preamble->input->rest;
    bool is_quoted = *line == '"' && line[row->cells[1] - row->text - 1] != '"';
    return row->count == preamble->header.names + 1 && (is_quoted || !row_has_number(row, 0));
}

static mpmrt_status use_header(preamble *preamble, const row *row) {
    const header *header = &preamble->header;
    if (header->duplicates[0] != header->duplicates[1]) {
        return BAD_INPUT(preamble->input, preamble->header_line,
                         "columns %d and %d both name one axis; " CHOOSE_COLUMNS,
                         header->duplicates[0] + 1, header->duplicates[1] + 1);
    }
    if (header->not_in_metres) {
        return BAD_INPUT(preamble->input, preamble->header_line,
                         "column %d is not in metres; convert it or, to take its numbers as "
                         "metres, " CHOOSE_COLUMNS,
                         header->not_in_metres);
    }
    int shift = begins_with_row_name(preamble, row);
    bool is_in_order = true;
    bool leads = true;
    preamble->dimension = header->dimension;
    for (int axis = 0; axis < header->dimension; axis++) {
        preamble->columns[axis] = header->columns[axis] + shift;
        leads = leads && header->columns[axis] < header->dimension;
        is_in_order =
            is_in_order && (axis == 0 || header->columns[axis] > header->columns[axis - 1]);
    }
    if (preamble->header_is_comment && is_in_order && row->count == header->dimension) {
        /* The comment may be a sentence, in which only the order of the names counts. */
        memcpy(preamble->columns, (int[]){0, 1, 2}, sizeof preamble->columns);
        return MPMRT_OK;
    }
    bool is_full = row->count <= header->names && header->names <= row->total;
    return is_full || shift || (leads && row_width(row) <= header->names)
               ? MPMRT_OK
               : BAD_LINE(preamble->input,
                          "there are %d values, and line %zu names %d columns; " CHOOSE_COLUMNS,
                          row->count, preamble->header_line, header->names);
}

static mpmrt_status use_chosen_numbers(preamble *preamble, const row *row) {
    preamble->dimension = preamble->chosen->count;
    for (int axis = 0; axis < preamble->dimension; axis++) {
        preamble->columns[axis] = preamble->chosen->columns[axis];
        if (preamble->columns[axis] >= row->total) {
            return BAD_LINE(preamble->input, "there are %d values, and columns asks for number %d",
                            row->total, preamble->columns[axis] + 1);
        }
    }
    return MPMRT_OK;
}

/* The coordinates follow any empty cells and labels. */
static void use_first_columns(preamble *preamble, const row *row) {
    int first = 0;
    while (first + 3 < row->count && !row_has_number(row, first)) {
        first++;
    }
    preamble->dimension = row->count - first < 3 ? 2 : 3;
    for (int axis = 0; axis < 3; axis++) {
        preamble->columns[axis] = first + axis;
    }
}

mpmrt_status preamble_find_columns(preamble *preamble, const row *row) {
    const column_choice *chosen = preamble->chosen;
    input *input = preamble->input;
    if (!preamble->header.dimension && !preamble->title && counts_columns(row)) {
        return BAD_LINE(input,
                        "'%.40s' may be a point, or the names of the columns; choose them by name, "
                        "as in columns = { \"0\", \"1\", \"2\" }, or add a header above the point",
                        input->rest);
    }
    if (chosen->count && !chosen->is_by_name) {
        TRY(use_chosen_numbers(preamble, row));
    } else if (preamble->header.dimension) {
        TRY(use_header(preamble, row));
    } else {
        use_first_columns(preamble, row);
    }
    if (must_guess(preamble) && row->count == MAX_ROW_CELLS) {
        return BAD_LINE(input, "there are %d values or more; a line holds one point",
                        MAX_ROW_CELLS);
    }
    TRY(must_guess(preamble) && preamble->comment ? check_comment(preamble, row) : MPMRT_OK);
    input->marks.is_comma_usual = preamble->separator == ';';
    return preamble->title ? check_title(preamble, row) : MPMRT_OK;
}
