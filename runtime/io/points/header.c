#include "io/points/header.h"

#include <ctype.h>
#include <string.h>

#include "os/os.h"

#define POSITION "pos position point points coord coords coordinate coordinates loc location"
#define METRES "m meter meters metre metres"
#define OTHER_UNITS "mm cm dm km um µm μm nm in inch inches ft feet"

typedef struct name {
    char letters[MAX_COLUMN_NAME + 1];
} name;

/* In lower case and without punctuation, so that "PosX", "pos_x" and "Pos. X" are one name. */
static name normalized(const char *cell) {
    name made = {0};
    for (size_t length = 0; *cell && length < MAX_COLUMN_NAME; cell++) {
        if (isalnum((unsigned char)*cell) || (unsigned char)*cell > 127) {
            made.letters[length++] = (char)tolower((unsigned char)*cell);
        }
    }
    return made;
}

/* Whether the text is one word from each list in turn, joined. A list is words between spaces, and
 * is optional if it begins with a space. `lists` ends with NULL. */
// NOLINTNEXTLINE(misc-no-recursion): once for each list
static bool is_made_of(const char *text, const char *const *lists) {
    if (!*lists) {
        return !*text;
    }
    for (const char *word = *lists; *word; word += *word == ' ') {
        size_t length = strcspn(word, " ");
        if (strncmp(text, word, length) == 0 && is_made_of(text + length, lists + 1)) {
            return true;
        }
        word += length;
    }
    return false;
}

bool names_metres(const char *cell) {
    return is_made_of(normalized(cell).letters, (const char *[]){METRES, NULL});
}

bool names_summary(const char *cell) {
    const char *words = "total totals sum mean average summe gesamt mittelwert somme moyenne";
    return is_made_of(normalized(cell).letters, (const char *[]){" grand sub", words, NULL});
}

static const char *const LETTERS[] = {"x", "y", "z"};

/* Rates a cell as the name of an axis in one of `units`: 2 if it can be nothing else, 1 if it is
 * ambiguous, as "height" is, and 0 if it is not one. */
static int rate_name(const char *cell, int axis, const char *units) {
    static const char *const digits[] = {"0", "1", "2"};
    static const char *const others[] = {"px east easting", "py north northing",
                                         "pz elev elevation height altitude"};
    const char *const plain[] = {" " POSITION, LETTERS[axis], " " POSITION, units, NULL};
    const char *const of_paraview[] = {"points", digits[axis], units, NULL};
    const char *const other[] = {others[axis], units, NULL};
    name cell_name = normalized(cell);
    if (strpbrk(cell, ",;|\t")) {
        return 0;
    }
    return is_made_of(cell_name.letters, plain) || is_made_of(cell_name.letters, of_paraview)
               ? 2
               : is_made_of(cell_name.letters, other);
}

static int rate_cell(const char *cell, int axis, const column_choice *chosen, bool is_bare) {
    if (chosen->is_by_name) {
        const char *wanted = chosen->names[axis];
        return axis < chosen->count ? !strcmp(cell, wanted) + os_equal_ignoring_case(cell, wanted)
                                    : 0;
    }
    if (is_bare) {
        return os_equal_ignoring_case(cell, LETTERS[axis]);
    }
    return 2 * rate_name(cell, axis, " " METRES) + (rate_name(cell, axis, OTHER_UNITS) > 0);
}

/* Finds the best-rated column for each axis. With `is_bare`, only "x", "y" and "z" count. */
static header header_in(const row *row, const column_choice *chosen, bool is_bare) {
    header found = {.names = row->count, .numbers = row_count_numbers(row)};
    for (int axis = 0; axis < 3 && found.dimension == axis; axis++) {
        int best = 0;
        int last_best = 0;
        for (int i = 0; i < row->count; i++) {
            int rating = rate_cell(row->cells[i], axis, chosen, is_bare);
            last_best = rating >= best ? i : last_best;
            found.columns[axis] = rating > best ? i : found.columns[axis];
            best = rating > best ? rating : best;
        }
        found.dimension += best > 0;
        if (best > 0 && !chosen->is_by_name &&
            rate_name(row->cells[found.columns[axis]], axis, OTHER_UNITS)) {
            found.not_in_metres = found.columns[axis] + 1;
        }
        if (best > 0 && last_best != found.columns[axis]) {
            found.duplicates[0] = found.columns[axis];
            found.duplicates[1] = last_best;
        }
    }
    return found.dimension >= (chosen->is_by_name ? chosen->count : 2) ? found : (header){0};
}

header header_of(const char *line, const column_choice *chosen) {
    static const char LAMMPS_LABEL[] = "ITEM: ATOMS ";
    line += strncmp(line, LAMMPS_LABEL, strlen(LAMMPS_LABEL)) == 0 ? strlen(LAMMPS_LABEL) : 0;
    header best = {0};
    row row;
    for (const char *separator = ";|\t, "; *separator; separator++) {
        row_split(&row, line, *separator);
        /* CloudCompare, for one, may follow X, Y and Z with a field named "Coord. Z". */
        header candidate = header_in(&row, chosen, true);
        candidate = candidate.dimension == 3 ? candidate : header_in(&row, chosen, false);
        best = candidate.dimension > best.dimension ? candidate : best;
    }
    return best;
}
