/* Points as rows of text, such as XYZ and CSV. The first row of numbers settles the separator. A
 * header above it may say which columns are x, y and z; else they are the first. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "io/geometry.h"

enum { MOST_FIELDS = 256, LONGEST_TRIAL = 4096 };

/* In the order they are tried. The comma is last, since with any other it is a decimal mark. */
static const char SEPARATORS[] = ";|\t ,";

typedef struct row {
    char *fields[MOST_FIELDS];
    int count, filled; /* up to the last that is not empty, and how many are not */
} row;

typedef struct columns {
    char separator; /* 0 until the first point */
    int of_axis[3];
    int dimension; /* 0 until a header or the first point gives it */
    int fields;    /* of the first point, if there is no header */
} columns;

static char *trimmed(char *field, char *end) {
    while (end > field && strchr(" \t\"'", end[-1])) {
        end--;
    }
    *end = '\0';
    return field + strspn(field, " \t\"'");
}

/* A space stands for any run of blanks. */
static void split(char *line, char separator, row *row) {
    row->count = row->filled = 0;
    for (int i = 0; i < MOST_FIELDS && line; i++) {
        char *end = line += separator == ' ' ? strspn(line, " \t") : 0;
        for (bool quoted = false; *end; quoted ^= *end++ == '"') {
            if (!quoted && (*end == separator || (separator == ' ' && *end == '\t'))) {
                break;
            }
        }
        char *next = *end ? end + 1 : NULL;
        row->fields[i] = trimmed(line, end);
        row->count = *row->fields[i] ? i + 1 : row->count;
        row->filled += *row->fields[i] != '\0';
        line = next;
    }
}

/* ---- The lines before the first point -------------------------------------------------------- */

static bool is_one_of(const char *word, size_t length, const char *names) {
    for (; *names; names += strspn(names, " ")) {
        size_t own = strcspn(names, " ");
        if (own == length && strncasecmp(word, names, length) == 0) {
            return true;
        }
        names += own;
    }
    return false;
}

/* Takes names such as "x", "X (m)" and "pos_x". */
static bool names_axis(const char *field, int axis) {
    static const char *const names[] = {"x px east easting", "y py north northing",
                                        "z pz elev elevation height altitude"};
    size_t length = strcspn(field, " _.:([");
    if (field[length] && is_one_of(field, length, "pos position point coord")) {
        field += length + 1;
        length = strcspn(field, " _.:([");
    }
    return is_one_of(field, length, names[axis]) && !strpbrk(field, ",;|\t");
}

static int find_axis(const row *row, int axis) {
    int found = -1;
    for (int i = row->count - 1; i >= 0; i--) {
        bool is_shorter = found < 0 || strlen(row->fields[i]) <= strlen(row->fields[found]);
        found = names_axis(row->fields[i], axis) && is_shorter ? i : found;
    }
    return found;
}

static int count_numbers(const row *row) {
    int numbers = 0;
    for (int i = 0; i < row->count; i++) {
        numbers += parse_number(row->fields[i], &(double){0});
    }
    return numbers;
}

static bool take_header(const row *row, columns *columns) {
    int found[3] = {find_axis(row, 0), find_axis(row, 1), find_axis(row, 2)};
    if (found[0] < 0 || found[1] < 0 || count_numbers(row) > 0) {
        return false;
    }
    *columns = (struct columns){0, {found[0], found[1], found[2]}, found[2] < 0 ? 2 : 3};
    return true;
}

/* Units that stand apart from their names would count as columns between blanks. */
static void blank_units(char *line) {
    for (int depth = 0; *line; line++) {
        depth += *line == '(' || *line == '[';
        bool is_unit = depth > 0;
        depth -= is_unit && (*line == ')' || *line == ']');
        *line = (char)(is_unit ? ' ' : *line);
    }
}

/* Whether the row is of numbers, if perhaps in a form that cannot be read. */
static bool looks_like_point(const row *row) {
    int alike = 0;
    for (int i = 0; i < row->count; i++) {
        const char *field = row->fields[i] + strspn(row->fields[i], "+-.");
        alike += isdigit((unsigned char)*field) && field[strlen(field) - 1] != ',';
    }
    return alike >= 3 && alike == row->filled;
}

/* How long the mark is that begins a comment, or 0. A spreadsheet's #N/A or #REF! is no mark. */
static size_t comment_mark(const char *line) {
    const char *start = line + strspn(line, " \t");
    size_t capitals = *start == '#' ? strspn(start + 1, "/0ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    bool is_error = capitals > 2 && (strspn(start + 1 + capitals, "!?") || start[2] == '/');
    return strspn(start, "#/%") && !is_error ? strspn(line, "#/% \t") : 0;
}

/* Takes the line as a header, as the first point, or as a title. */
static void examine(const char *line, columns *columns) {
    char copy[LONGEST_TRIAL];
    size_t mark = comment_mark(line);
    int most = 1;
    row row;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        snprintf(copy, sizeof copy, "%s", line + mark);
        blank_units(copy);
        split(copy, *separator, &row);
        if (take_header(&row, columns)) {
            return;
        }
        if (!mark && looks_like_point(&row)) {
            columns->separator = *separator;
            return;
        }
        int numbers = mark ? 0 : count_numbers(&row);
        bool is_mostly_numbers = 2 * numbers >= row.filled || columns->dimension;
        if (numbers > most && is_mostly_numbers) {
            columns->separator = *separator;
            most = *separator == ';' || numbers == row.filled ? MOST_FIELDS : numbers;
        }
    }
}

/* ---- Points ---------------------------------------------------------------------------------- */

/* Without a header, they follow any empty fields and labels. */
static void take_first_columns(const row *row, columns *columns) {
    int first = 0;
    while (first + 3 < row->count && !parse_number(row->fields[first], &(double){0})) {
        first++;
    }
    columns->dimension = row->count - first < 3 ? 2 : 3;
    for (int axis = 0; axis < 3; axis++) {
        columns->of_axis[axis] = first + axis;
    }
}

static mpmrt_status add_point(input *input, columns *columns, geometry *geometry) {
    row row;
    split(input->rest, columns->separator, &row);
    if (row.count == 0) {
        return MPMRT_OK;
    }
    if (!columns->dimension) {
        take_first_columns(&row, columns);
        columns->fields = row.count;
    }
    vector point = {.size = columns->dimension};
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        int column = columns->of_axis[axis];
        TRY(input_number(input, column < row.count ? row.fields[column] : NULL, &point.at[axis]));
    }
    if (columns->fields && columns->of_axis[0] > 0 && parse_number(row.fields[0], &(double){0})) {
        return BAD_LINE(input, "it begins with a number, and the first point does not; add a "
                               "header that names x, y and z");
    }
    if (columns->fields && row.count != columns->fields) {
        return BAD_LINE(input, "there are %d values, and the first point has %d%s", row.count,
                        columns->fields, *input->next ? "" : "; the file may be cut off");
    }
    pile_add(&geometry->vertices, &point);
    return MPMRT_OK;
}

mpmrt_status read_columns(input *input, geometry *geometry) {
    TRY(input_check_text(input));
    TRY(input_check_lines(input, "+-.0123456789\"", false, "points", MAX_POINTS));
    columns columns = {0};
    while (input_line(input)) {
        if (!columns.separator) {
            examine(input->rest, &columns);
        }
        if (columns.separator && !comment_mark(input->rest)) {
            TRY(add_point(input, &columns, geometry));
        }
    }
    return MPMRT_OK;
}
