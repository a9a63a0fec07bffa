/* Points as rows of text, such as XYZ and CSV. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "io/geometry.h"
#include "io/points/preamble.h"

/* Evidence from all the rows that the first columns of a file with no header are not x, y and z. */
typedef struct column_stats {
    double last_x;
    bool breaks_count;    /* x does not always count up by 1 from a whole number */
    bool has_decimals[5]; /* in x, and in each column after it */
    bool is_not_unit[2];  /* in some row, numbers 1 to 3 (or 4 to 6) are not a unit vector */
} column_stats;

typedef struct table {
    input *input;
    geometry *geometry;
    preamble preamble;
    int count, total, width; /* the cell counts of the scan's first row; 0 before it */
    column_stats stats;

    double declared_count; /* how many points the scan has, if a line says */
    size_t scan_start, scans;
} table;

/* ---- Points ---------------------------------------------------------------------------------- */

static mpmrt_status check_row(const table *table, const row *row) {
    input *input = table->input;
    for (int i = 0; i < row->count; i++) {
        if (isalpha((unsigned char)*row->cells[i]) && names_summary(row->cells[i])) {
            return BAD_LINE(input, "the row '%.40s' is no point; delete it, or begin it with #",
                            row->cells[i]);
        }
    }
    if (must_guess(&table->preamble) && table->preamble.columns[0] > 0 && row_has_number(row, 0)) {
        return BAD_LINE(input, "it begins with a number, and the first point does not; add a "
                               "header that names x, y and z");
    }
    if ((must_guess(&table->preamble) || row->total != table->total) &&
        row_width(row) != table->width) {
        return BAD_LINE(input, "there are %d values, and the first point has %d%s", row->count,
                        table->count, *input->next ? "" : "; the file may be cut off");
    }
    return MPMRT_OK;
}

static bool is_unit_vector(const row *row, int first) {
    vector triple = {.size = 3};
    for (int axis = 0; axis < 3 && first + axis < row->count; axis++) {
        parse_number(row->cells[first + axis], &triple.at[axis]);
    }
    return fabs(vector_length(triple) - 1) <= 0.01;
}

static void update_stats(table *table, const row *row, double x) {
    column_stats *stats = &table->stats;
    int first = table->preamble.columns[0];
    for (int i = 0; i < (int)COUNT_OF(stats->has_decimals) && first + i < row->count; i++) {
        stats->has_decimals[i] |= strpbrk(row->cells[first + i], ".,") != NULL;
    }
    for (int i = 0; i < 2; i++) {
        stats->is_not_unit[i] = stats->is_not_unit[i] || !is_unit_vector(row, first + 3 * i);
    }
    stats->breaks_count |=
        x != (table->geometry->vertices.count > 0 ? stats->last_x + 1 : floor(x));
    stats->last_x = x;
}

static mpmrt_status add_point(table *table) {
    input *input = table->input;
    row row;
    row_split_values(&row, input->rest, table->preamble.separator,
                     table->preamble.dimension ? table->total : table->preamble.header.names);
    if (row.count == 0) {
        return MPMRT_OK;
    }
    TRY(table->preamble.dimension ? MPMRT_OK : preamble_find_columns(&table->preamble, &row));
    if (!table->count) {
        table->count = row.count;
        table->total = row.total;
        table->width = row_width(&row);
    }
    if (!table->preamble.header.dimension && !row_has_number(&row, table->preamble.columns[0]) &&
        header_of(input->rest, table->preamble.chosen).dimension) {
        return BAD_LINE(input, "a header follows rows of numbers; to pass over those, choose the "
                               "columns by name, as in columns = { \"x\", \"y\", \"z\" }");
    }
    vector point = {.size = table->preamble.dimension};
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        int column = table->preamble.columns[axis];
        TRY(input_number(input, column < row.count ? row.cells[column] : NULL, &point.at[axis]));
    }
    TRY(check_row(table, &row));
    update_stats(table, &row, point.at[0]);
    dynarray_add(&table->geometry->vertices, &point);
    return MPMRT_OK;
}

/* Whether the first column looks like an index, an id or a type, and not like x. */
static bool may_number_rows(const column_stats *stats, int numbers, size_t points) {
    const bool *decimals = stats->has_decimals;
    bool counts_up = !stats->breaks_count && points > 1;
    if (decimals[0]) { /* NumPy writes an index with decimals too */
        return numbers > 3 && counts_up && points > 2;
    }
    if (numbers <= 3) {
        return numbers == 3 && counts_up && decimals[1] && points > 2;
    }
    bool follows_two_ids = numbers >= 5 && decimals[2] && decimals[3] && decimals[4];
    return counts_up || decimals[1] || follows_two_ids;
}

static mpmrt_status check_guess(const table *table) {
    const column_stats *stats = &table->stats;
    int numbers = table->width - table->preamble.columns[0];
    if (may_number_rows(stats, numbers, table->geometry->vertices.count)) {
        return BAD_FILE(table->input,
                        "it has no header, and the whole numbers in column %d may number the "
                        "rows; " CHOOSE_COLUMNS,
                        table->preamble.columns[0] + 1);
    }
    return numbers >= 6 && !stats->is_not_unit[0] && stats->is_not_unit[1]
               ? BAD_FILE(table->input, "it has no header, and its first three numbers have a "
                                        "length of 1, as a normal does; " CHOOSE_COLUMNS)
               : MPMRT_OK;
}

/* ---- Scans: a line with one whole number counts the points that follow ----------------------- */

static bool is_count(const char *line) {
    line += strspn(line, " \t");
    size_t digits = strspn(line, "0123456789");
    return digits > 0 && !line[digits + strspn(line + digits, " \t,;")];
}

static double points_in_scan(const table *table) {
    return (double)(table->geometry->vertices.count - table->scan_start);
}

static mpmrt_status begin_scan(table *table, double count) {
    if (table->preamble.separator && points_in_scan(table) != table->declared_count) {
        return BAD_LINE(table->input,
                        "the count of a new scan follows %.0f points, and %.0f were announced%s",
                        points_in_scan(table), table->declared_count,
                        *table->input->next ? "" : "; the file may be cut off");
    }
    table->declared_count = count;
    table->scans = table->preamble.separator ? table->scans + 1 : 1;
    table->scan_start = table->geometry->vertices.count;
    /* One scan may have colours, and another none. */
    if (must_guess(&table->preamble) && table->preamble.dimension == 3) {
        table->count = table->total = table->width = 0;
    }
    return MPMRT_OK;
}

static mpmrt_status read_line(table *table) {
    const char *line = table->input->rest;
    if ((!table->preamble.separator || table->scans > 0) && is_count(line)) {
        return begin_scan(table, strtod(line, NULL));
    }
    TRY(comment_prefix(line) ? MPMRT_OK : row_join_quoted(table->input));
    if (!table->preamble.separator) {
        preamble_examine(&table->preamble, table->declared_count);
    }
    return table->preamble.separator && !comment_prefix(line) ? add_point(table) : MPMRT_OK;
}

mpmrt_status read_table(input *input, geometry *geometry) {
    TRY(input_check_text(input));
    TRY(input_check_lines(input, "+-.0123456789\"", false, "points", MAX_POINTS));
    table table = {input, geometry, {input, &geometry->chosen}};
    while (input_line(input)) {
        TRY(read_line(&table));
    }
    if (!table.preamble.separator) {
        return preamble_refuse(&table.preamble);
    }
    /* In other formats, a lone number above the points may be anything. */
    bool is_counted = table.scans > 1 || has_extension(input, ".pts");
    if (is_counted && points_in_scan(&table) < table.declared_count) {
        return BAD_FILE(input, "the file is cut off after %.0f of a scan's %.0f points",
                        points_in_scan(&table), table.declared_count);
    }
    return must_guess(&table.preamble) ? check_guess(&table) : MPMRT_OK;
}
