#include "base/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LENGTH = 63 };

static size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The Damerau-Levenshtein distance, ignoring case: swapping two neighbours counts as one edit. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, MAX_LENGTH);
    size_t columns = strnlen(b, MAX_LENGTH);
    size_t cost[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t replace = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            cost[i][j] = min_size(replace, min_size(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                cost[i][j] = min_size(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

spelling spelling_begin(const char *given) {
    return (spelling){.given = given, .distance = strlen(given) / 3 + 2};
}

void spelling_offer(spelling *spelling, const char *known) {
    size_t distance = edit_distance(spelling->given, known);
    if (distance < spelling->distance && distance < strlen(known)) {
        spelling->distance = distance;
        spelling->nearest = known;
    }
    size_t used = strlen(spelling->choices);
    snprintf(spelling->choices + used, sizeof spelling->choices - used, "%s%s", used ? ", " : "",
             known);
}

void spelling_explain(const spelling *spelling, errors *errors, const char *what) {
    errors_set(errors, "unknown %s '%s'", what, spelling->given);
    if (spelling->nearest) {
        errors_append(errors, "; did you mean '%s'?", spelling->nearest);
    } else if (spelling->choices[0]) {
        errors_append(errors, "; the choices are %s", spelling->choices);
    }
}

int spelling_find(errors *errors, const char *what, const char *name, const void *rows,
                  size_t count, size_t row_size) {
    const char *bytes = rows;
    for (size_t i = 0; name && i < count; i++) {
        if (strcmp(name, *(const char *const *)(bytes + i * row_size)) == 0) {
            return (int)i;
        }
    }
    spelling spelling = spelling_begin(name ? name : "");
    for (size_t i = 0; i < count; i++) {
        spelling_offer(&spelling, *(const char *const *)(bytes + i * row_size));
    }
    spelling_explain(&spelling, errors, what);
    return -1;
}
