#include "io/column_choice.h"

#include <string.h>

#include "base/array.h"

static mpmrt_status read_names(errors *errors, const char *text, column_choice *chosen) {
    const char *separator = strchr(text, ',') ? "," : " ";
    chosen->is_by_name = true;
    for (text += strspn(text, ", "); *text; text += strspn(text, ", "), chosen->count++) {
        size_t length = strcspn(text, separator);
        while (text[length - 1] == ' ') {
            length--;
        }
        if (length > MAX_COLUMN_NAME) {
            return REFUSE(errors, "columns has a name of over %d bytes", MAX_COLUMN_NAME);
        }
        if (chosen->count < 3) {
            memcpy(chosen->names[chosen->count], text, length);
        }
        text += length;
    }
    return MPMRT_OK;
}

static mpmrt_status read_numbers(errors *errors, const mpmrt_array *list, column_choice *chosen) {
    chosen->count = list->width == 1 && list->count <= 3 ? (int)list->count : 0;
    for (int axis = 0; axis < chosen->count; axis++) {
        double number = array_get(list, (size_t)axis, 0);
        if (!(number >= 1 && number <= MAX_ROW_CELLS && number == floor(number))) {
            return REFUSE(errors, "columns has %g, and they count from 1 to %d", number,
                          MAX_ROW_CELLS);
        }
        chosen->columns[axis] = (int)number - 1;
    }
    return MPMRT_OK;
}

mpmrt_status column_choice_read(errors *errors, mpmrt_value given, column_choice *chosen) {
    *chosen = (column_choice){0};
    if (!given.kind) {
        return MPMRT_OK;
    }
    TRY(given.kind == MPMRT_KIND_TEXT ? read_names(errors, given.text, chosen)
                                      : read_numbers(errors, &given.array, chosen));
    if (chosen->count < 2 || chosen->count > 3) {
        return REFUSE(errors, "columns must list 2 or 3 names or numbers, one for each axis");
    }
    for (int axis = 0; axis < chosen->count; axis++) {
        int next = (axis + 1) % chosen->count;
        if (chosen->is_by_name ? strcmp(chosen->names[axis], chosen->names[next]) == 0
                               : chosen->columns[axis] == chosen->columns[next]) {
            return REFUSE(errors, "columns gives the same one for %c and %c", "xyz"[axis],
                          "xyz"[next]);
        }
    }
    return MPMRT_OK;
}
