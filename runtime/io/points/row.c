#include "io/points/row.h"

#include <string.h>

/* Skips quoted text, in which "" is an escaped quote. Returns NULL if it is not closed. */
static char *past_quotes(char *at) {
    while (at && *at == '"') {
        at = strchr(at + 1, '"');
        at = at ? at + 1 : NULL;
    }
    return at;
}

mpmrt_status row_join_quoted(input *input) {
    char *line = input->rest;
    size_t first_line = input->line;
    for (char *at = strchr(line, '"'); at; at = strchr(at, '"')) {
        const char *before = at;
        while (before > line && before[-1] == ' ') {
            before--;
        }
        if (before > line && !strchr(",;|\t", before[-1])) {
            at++; /* a quote inside a cell, such as a sign for inches */
            continue;
        }
        char *after = past_quotes(at);
        for (char *end = after ? NULL : at + strlen(at); !after; end += strlen(end)) {
            memset(end, ' ', (size_t)(input->next - end));
            if (!input_line(input)) {
                return BAD_INPUT(input, first_line, "a quote is never closed");
            }
            after = strchr(input->rest, '"') ? past_quotes(at) : NULL;
        }
        if (input->line > first_line && *after && !strchr(",;|\t ", *after)) {
            return BAD_INPUT(input, first_line, "a quote does not enclose a whole cell");
        }
        at = after;
    }
    input->rest = line;
    return MPMRT_OK;
}

static char *trimmed(char *cell, char *end) {
    while (end > cell && strchr(" \t\"'", end[-1])) {
        end--;
    }
    *end = '\0';
    return cell + strspn(cell, " \t\"'");
}

static char *end_of_cell(char *at, char separator) {
    char *after = past_quotes(at + strspn(at, " "));
    for (at = after ? after : at; *at; at++) {
        if (*at == separator || (separator == ' ' && *at == '\t')) {
            char *next = at + strspn(at, " ");
            if (separator != ' ' || (*next != '(' && *next != '[')) {
                break;
            }
        }
    }
    return at;
}

void row_split(row *row, const char *line, char separator) {
    size_t length = strnlen(line, sizeof row->text - 1);
    char *at = memcpy(row->text, line, length);
    at[length] = '\0';
    row->total = row->count = row->filled = 0;
    while (at && row->total < MAX_ROW_CELLS) {
        at += separator == ' ' ? strspn(at, " \t") : 0;
        if (separator == ' ' && !*at) {
            break;
        }
        char *end = end_of_cell(at, separator);
        char *next = *end ? end + 1 : NULL;
        const char *cell = row->cells[row->total++] = trimmed(at, end);
        row->count = *cell ? row->total : row->count;
        row->filled += *cell != '\0';
        at = next;
    }
}

/* "1 234.5" is left whole, to be refused, since its space may group digits. */
static bool holds_several_numbers(const char *cell) {
    static const char DIGITS[] = "0123456789";
    const char *space = strchr(cell, ' ');
    if (!space || cell[strspn(cell, "0123456789+-.,eE ")]) {
        return false;
    }
    const char *first = cell + strspn(cell, "+-");
    bool may_group = first + strspn(first, DIGITS) == space && space - first <= 3 && *first != '0';
    return !may_group || strspn(space + 1, DIGITS) != 3;
}

void row_split_values(row *row, const char *line, char separator, int expected) {
    if (separator == ' ' && strchr(line, '\t')) {
        row_split(row, line, '\t');
        int cells = expected ? expected : row->filled;
        bool fits = row->count <= cells && cells <= row->total;
        for (int i = 0; fits && i < row->count; i++) {
            fits = !holds_several_numbers(row->cells[i]);
        }
        if (fits) {
            return;
        }
    }
    row_split(row, line, separator);
}

bool row_has_number(const row *row, int column) {
    return column < row->count && parse_number(row->cells[column], &(double){0});
}

int row_count_numbers(const row *row) {
    int numbers = 0;
    for (int i = 0; i < row->count; i++) {
        numbers += row_has_number(row, i);
    }
    return numbers;
}

int row_width(const row *row) {
    int width = row->count;
    while (width > 0 && !row_has_number(row, width - 1)) {
        width--;
    }
    return width;
}
