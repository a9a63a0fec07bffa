/* Parameters that vary: a body's `vary` gives each of its particles a value of its own. Such a
 * parameter has columns only once a body has asked for it. */
#pragma once

#include "constitutive/material.h"

typedef struct variation {
    const param *param;
    mpmrt_function function;
    mpmrt_array values;
} variation;

typedef struct variations {
    const material *material;
    variation each[MAX_MATERIAL_PARAMS];
    int count;
} variations;

/* Reads the keys under "vary", and adds their columns. Free the result whatever follows. */
mpmrt_status variations_read(const material *material, const mpmrt_entry *settings, layout *layout,
                             variations *variations);
mpmrt_status variations_evaluate(variations *variations, const mpmrt_array *positions);

/* Writes the values to the particles that were added last. */
mpmrt_status variations_write(const variations *variations);
void variations_free(variations *variations);

/* Particles store their own values softened. This rescales them after the material's softening has
 * changed from that in `before`. */
mpmrt_status variation_soften_again(const material *material, const material_state *before);

/* Reads each particle's real value: its own, or its material's, or 0 if its model has none. */
mpmrt_status variation_fetch(world *world, const char *parameter, mpmrt_array *rows);

/* Refuses new real values of a material that conflict with its particles' own values. */
mpmrt_status variation_check_values(const material *material, const material_values *values);
