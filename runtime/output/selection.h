/* The particles of a material, of a body, or of both. */
#pragma once

#include "base/array.h"
#include "world/world.h"

typedef struct selection {
    uint32_t material, body; /* ids; 0 for any */
} selection;

/* Each is a handle, or of kind none. What an emitter has made is a body too. */
mpmrt_status selection_read(world *world, mpmrt_value material, mpmrt_value body,
                            selection *selection);

/* The arrays are the fields of those names. */
static inline bool selection_has(selection selection, const mpmrt_array *materials,
                                 const mpmrt_array *bodies, size_t row) {
    return (!selection.material || array_get(materials, row, 0) == selection.material) &&
           (!selection.body || array_get(bodies, row, 0) == selection.body);
}
