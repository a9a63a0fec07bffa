/* Points as rows of text, such as XYZ and CSV. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "io/geometry.h"
#include "io/preamble.h"

/* What the rows have in common, which may cast doubt on a file with no header. */
typedef struct traits {
    double last_x;
    bool skips;                /* x does not count up by 1 from a whole number */
    bool has_decimals[5];      /* in x, and in each column after it */
    bool has_other_lengths[2]; /* than 1: in the first three numbers, and in the next three */
} traits;

typedef struct table {
    input *input;
    geometry *geometry;
    preamble above;
    int count, total, width; /* of the scan's first row; all 0 until then */
    traits traits;

    double declared; /* how many points the scan has, if a line says */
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
    if (is_guessed(&table->above) && table->above.places[0] > 0 && row_has_number(row, 0)) {
        return BAD_LINE(input, "it begins with a number, and the first point does not; add a "
                               "header that names x, y and z");
    }
    if ((is_guessed(&table->above) || row->total != table->total) &&
        row_width(row) != table->width) {
        return BAD_LINE(input, "there are %d values, and the first point has %d%s", row->count,
                        table->count, *input->next ? "" : "; the file may be cut off");
    }
    return MPMRT_OK;
}

static bool is_unit_vector(const row *row, int first) {
    vector own = {.size = 3};
    for (int axis = 0; axis < 3 && first + axis < row->count; axis++) {
        parse_number(row->cells[first + axis], &own.at[axis]);
    }
    return fabs(vector_length(own) - 1) <= 0.01;
}

static void note_traits(table *table, const row *row, double x) {
    traits *traits = &table->traits;
    int first = table->above.places[0];
    for (int i = 0; i < (int)COUNT_OF(traits->has_decimals) && first + i < row->count; i++) {
        traits->has_decimals[i] |= strpbrk(row->cells[first + i], ".,") != NULL;
    }
    for (int i = 0; i < 2; i++) {
        traits->has_other_lengths[i] =
            traits->has_other_lengths[i] || !is_unit_vector(row, first + 3 * i);
    }
    traits->skips |= x != (table->geometry->vertices.count > 0 ? traits->last_x + 1 : floor(x));
    traits->last_x = x;
}

static mpmrt_status add_point(table *table) {
    input *input = table->input;
    row row;
    row_split_values(&row, input->rest, table->above.separator,
                     table->above.dimension ? table->total : table->above.header.names);
    if (row.count == 0) {
        return MPMRT_OK;
    }
    TRY(table->above.dimension ? MPMRT_OK : preamble_settle(&table->above, &row));
    if (!table->count) {
        table->count = row.count;
        table->total = row.total;
        table->width = row_width(&row);
    }
    if (!table->above.header.dimension && !row_has_number(&row, table->above.places[0]) &&
        header_of(input->rest, table->above.chosen).dimension) {
        return BAD_LINE(input, "a header follows rows of numbers; to pass over those, choose the "
                               "columns by name, as in columns = { \"x\", \"y\", \"z\" }");
    }
    vector point = {.size = table->above.dimension};
    for (int axis = 0; axis < point.size && axis < 3; axis++) {
        int place = table->above.places[axis];
        TRY(input_number(input, place < row.count ? row.cells[place] : NULL, &point.at[axis]));
    }
    TRY(check_row(table, &row));
    note_traits(table, &row, point.at[0]);
    dynarray_add(&table->geometry->vertices, &point);
    return MPMRT_OK;
}

/* Whether the first column looks like an index, an id or a type, and not like x. */
static bool may_number_rows(const traits *traits, int numbers, size_t points) {
    const bool *decimals = traits->has_decimals;
    bool counts_up = !traits->skips && points > 1;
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
    const traits *traits = &table->traits;
    int numbers = table->width - table->above.places[0];
    if (may_number_rows(traits, numbers, table->geometry->vertices.count)) {
        return BAD_FILE(
            table->input,
            "it has no header, and the whole numbers in column %d may number the rows; " CHOOSE,
            table->above.places[0] + 1);
    }
    return numbers >= 6 && !traits->has_other_lengths[0] && traits->has_other_lengths[1]
               ? BAD_FILE(table->input, "it has no header, and its first three numbers have a "
                                        "length of 1, as a normal does; " CHOOSE)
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
    if (table->above.separator && points_in_scan(table) != table->declared) {
        return BAD_LINE(table->input,
                        "the count of a new scan follows %.0f points, and %.0f were announced%s",
                        points_in_scan(table), table->declared,
                        *table->input->next ? "" : "; the file may be cut off");
    }
    table->declared = count;
    table->scans = table->above.separator ? table->scans + 1 : 1;
    table->scan_start = table->geometry->vertices.count;
    /* One scan may have colours, and another none. */
    if (is_guessed(&table->above) && table->above.dimension == 3) {
        table->count = table->total = table->width = 0;
    }
    return MPMRT_OK;
}

static mpmrt_status read_line(table *table) {
    const char *line = table->input->rest;
    if ((!table->above.separator || table->scans > 0) && is_count(line)) {
        return begin_scan(table, strtod(line, NULL));
    }
    TRY(comment_mark(line) ? MPMRT_OK : row_complete(table->input));
    if (!table->above.separator) {
        preamble_examine(&table->above, table->declared);
    }
    return table->above.separator && !comment_mark(line) ? add_point(table) : MPMRT_OK;
}

mpmrt_status read_columns(input *input, geometry *geometry) {
    TRY(input_check_text(input));
    TRY(input_check_lines(input, "+-.0123456789\"", false, "points", MAX_POINTS));
    table table = {input, geometry, {input, &geometry->chosen}};
    while (input_line(input)) {
        TRY(read_line(&table));
    }
    if (!table.above.separator) {
        return preamble_refuse(&table.above);
    }
    /* In other formats, a lone number above the points may be anything. */
    bool is_counted = table.scans > 1 || has_extension(input, ".pts");
    if (is_counted && points_in_scan(&table) < table.declared) {
        return BAD_FILE(input, "the file is cut off after %.0f of a scan's %.0f points",
                        points_in_scan(&table), table.declared);
    }
    return is_guessed(&table.above) ? check_guess(&table) : MPMRT_OK;
}
