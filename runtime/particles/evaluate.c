#include "particles/evaluate.h"

#include <stdio.h>

#include "base/array.h"

mpmrt_status evaluate_at(world *world, mpmrt_function function, const char *name,
                         const mpmrt_array *positions, int width, mpmrt_array *rows) {
    char title[COLUMN_NAME_SIZE + 32];
    snprintf(title, sizeof title, "the %s function", name);
    *rows = (mpmrt_array){MPMRT_DOUBLE, width, positions->count, NULL};
    TRY(array_allocate(rows, world->errors));
    bool succeeded = true;
    world->in_callback = true;
    for (size_t row = 0; succeeded && row < positions->count; row++) {
        succeeded = function.call(function.user, positions->width, array_vector(positions, row).at,
                                  width, (double *)rows->data + row * (size_t)width);
    }
    world->in_callback = false;
    if (!succeeded) {
        return REFUSE(world->errors, "%s failed", title);
    }
    return array_check(rows, &(mpmrt_array){MPMRT_FLOAT, width, rows->count}, world->errors, title);
}
