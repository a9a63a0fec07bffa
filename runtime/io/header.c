#include "io/header.h"

#include <ctype.h>
#include <string.h>

#include "os/os.h"

#define POSITION "pos position point points coord coords coordinate coordinates loc location"
#define METRES "m meter meters metre metres"
#define OTHER_UNITS "mm cm dm km um µm μm nm in inch inches ft feet"

typedef struct name {
    char letters[LONGEST_NAME + 1];
} name;

/* In lower case and without punctuation, so that "PosX", "pos_x" and "Pos. X" are one name. */
static name squashed(const char *cell) {
    name made = {0};
    for (size_t length = 0; *cell && length < LONGEST_NAME; cell++) {
        if (isalnum((unsigned char)*cell) || (unsigned char)*cell > 127) {
            made.letters[length++] = (char)tolower((unsigned char)*cell);
        }
    }
    return made;
}

/* Whether the text is a word from each list in turn. A list that begins with a space may give
 * none. The lists end with NULL. */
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
    return is_made_of(squashed(cell).letters, (const char *[]){METRES, NULL});
}

bool names_summary(const char *cell) {
    const char *words = "total totals sum mean average summe gesamt mittelwert somme moyenne";
    return is_made_of(squashed(cell).letters, (const char *[]){" grand sub", words, NULL});
}

static const char *const LETTERS[] = {"x", "y", "z"};

/* 2 for a name that can only be the axis in one of the units, 1 for one that may be something else,
 * or 0. */
static int rate_name(const char *cell, int axis, const char *units) {
    static const char *const digits[] = {"0", "1", "2"};
    static const char *const others[] = {"px east easting", "py north northing",
                                         "pz elev elevation height altitude"};
    const char *const plain[] = {" " POSITION, LETTERS[axis], " " POSITION, units, NULL};
    const char *const of_paraview[] = {"points", digits[axis], units, NULL};
    const char *const other[] = {others[axis], units, NULL};
    name own = squashed(cell);
    if (strpbrk(cell, ",;|\t")) {
        return 0;
    }
    return is_made_of(own.letters, plain) || is_made_of(own.letters, of_paraview)
               ? 2
               : is_made_of(own.letters, other);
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

/* With `is_bare`, the only usual names are the letters x, y and z. */
static header header_in(const row *row, const column_choice *chosen, bool is_bare) {
    header found = {.names = row->count, .numbers = row_count_numbers(row)};
    for (int axis = 0; axis < 3 && found.dimension == axis; axis++) {
        int best = 0;
        int rival = 0;
        for (int i = 0; i < row->count; i++) {
            int rating = rate_cell(row->cells[i], axis, chosen, is_bare);
            rival = rating >= best ? i : rival;
            found.places[axis] = rating > best ? i : found.places[axis];
            best = rating > best ? rating : best;
        }
        found.dimension += best > 0;
        if (best > 0 && !chosen->is_by_name &&
            rate_name(row->cells[found.places[axis]], axis, OTHER_UNITS)) {
            found.not_in_metres = found.places[axis] + 1;
        }
        if (best > 0 && rival != found.places[axis]) {
            found.rivals[0] = found.places[axis];
            found.rivals[1] = rival;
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
        header own = header_in(&row, chosen, true);
        own = own.dimension == 3 ? own : header_in(&row, chosen, false);
        best = own.dimension > best.dimension ? own : best;
    }
    return best;
}
