/* The particles of a material, of a body, or of both. */
#pragma once

#include "base/array.h"
#include "world/world.h"

typedef struct selection {
    uint32_t material, body; /* ids; 0 for any */
} selection;

/* `material` and `body` are handles, or of kind none. An emitter stands for the body of its
 * particles. */
mpmrt_status selection_read(world *world, mpmrt_value material, mpmrt_value body,
                            selection *selection);

/* `materials` and `bodies` hold the particles' fields `material` and `body`. */
static inline bool selection_has(selection selection, const mpmrt_array *materials,
                                 const mpmrt_array *bodies, size_t row) {
    return (!selection.material || array_get(materials, row, 0) == selection.material) &&
           (!selection.body || array_get(bodies, row, 0) == selection.body);
}
