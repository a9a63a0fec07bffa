#include "io/esri.h"

#include <ctype.h>

#include "base/array.h"
#include "base/limits.h"
#include "io/input.h"
#include "os/os.h"

typedef struct header {
    double columns, rows, no_data;
} header;

/* Leaves the first word after the header in `word`. */
static mpmrt_status read_header(input *input, header *header, const char **word) {
    double ignored = 0;
    *header = (struct header){0, 0, -9999};
    while ((*word = input_any_word(input)) && isalpha((unsigned char)**word) &&
           !parse_number(*word, &ignored)) {
        double *value = os_equal_ignoring_case(*word, "ncols")          ? &header->columns
                        : os_equal_ignoring_case(*word, "nrows")        ? &header->rows
                        : os_equal_ignoring_case(*word, "nodata_value") ? &header->no_data
                                                                        : &ignored;
        const char *given = input_word(input);
        if (!given || !parse_number(given, value)) {
            return BAD_LINE(input, "an ESRI ASCII grid has a number after '%.40s'", *word);
        }
    }
    if (!(header->columns >= 1 && header->rows >= 1) || !scalar_holds(MPMRT_INT, header->columns) ||
        !scalar_holds(MPMRT_INT, header->rows)) {
        return BAD_FILE(input, "it is not an ESRI ASCII grid, which begins with ncols and nrows");
    }
    return MPMRT_OK;
}

static mpmrt_status read_grid(input *input, void *result) {
    mpmrt_array *heights = result;
    header header;
    const char *word = NULL;
    TRY(input_check_text(input));
    TRY(read_header(input, &header, &word));
    size_t count = (size_t)header.columns * (size_t)header.rows;
    if (count > input->size) {
        return BAD_FILE(input, "the file is cut off: it is too short for %zu heights", count);
    }
    TRY(input_check_count(input, (double)count, "heights", MAX_HEIGHTS));
    *heights = (mpmrt_array){MPMRT_DOUBLE, (int)header.columns, (size_t)header.rows, NULL};
    TRY(array_allocate(heights, input->errors));
    for (size_t i = 0; i < count; i++, word = input_any_word(input)) {
        double *height = (double *)heights->data + i;
        if (!word) {
            return BAD_FILE(input, "the file is cut off after %zu of %zu heights", i, count);
        }
        if (parse_number(word, height) && (isnan(*height) || *height == header.no_data)) {
            *height = NAN;
        } else {
            TRY(input_number(input, word, height));
        }
    }
    return word ? BAD_LINE(input, "there are more heights than ncols times nrows") : MPMRT_OK;
}

mpmrt_status esri_load(errors *errors, const path_sandbox *sandbox, const char *path,
                       mpmrt_array *heights) {
    return input_read(errors, sandbox, path, read_grid, heights);
}
