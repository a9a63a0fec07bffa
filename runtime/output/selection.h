/* The particles of a material, of a body, or of both. */
#pragma once

#include "base/array.h"
#include "particles/fields.h"

typedef struct selection {
    uint32_t material, body;          /* ids; 0 for any */
    mpmrt_array fields[FIELD_COLUMN]; /* those that were read, with rows for all particles */
} selection;

/* Reads the `count` fields in `names` into a zeroed selection. `material` and `body` are handles,
 * or of kind none. An emitter stands for the body of its particles. */
mpmrt_status selection_read(world *world, mpmrt_value material, mpmrt_value body,
                            const field_name *names, size_t count, selection *selection);
void selection_free(selection *selection);

static inline bool selection_has(const selection *chosen, size_t row) {
    return (!chosen->material ||
            array_get(&chosen->fields[FIELD_MATERIAL], row, 0) == chosen->material) &&
           (!chosen->body || array_get(&chosen->fields[FIELD_BODY], row, 0) == chosen->body);
}
