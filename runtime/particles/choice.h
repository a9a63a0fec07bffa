/* The particles of a material, of a body, or of both. */
#pragma once

#include "base/array.h"
#include "world/world.h"

typedef struct choice {
    uint32_t material, body; /* ids; 0 for any */
} choice;

/* Each is a handle, or of kind none. What an emitter has made is a body too. */
mpmrt_status choice_read(world *world, mpmrt_value material, mpmrt_value body, choice *choice);

/* The arrays are the fields of those names. */
static inline bool choice_has(choice choice, const mpmrt_array *materials,
                              const mpmrt_array *bodies, size_t row) {
    return (!choice.material || array_get(materials, row, 0) == choice.material) &&
           (!choice.body || array_get(bodies, row, 0) == choice.body);
}
