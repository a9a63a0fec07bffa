/* Parameters of which each particle has a value of its own. They have columns only once a body
 * has asked for them. */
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

/* To the particles that were added last. */
mpmrt_status variations_write(const variations *variations);
void variations_free(variations *variations);

/* A particle keeps its own value softened, as its material's is. This brings those values from the
 * softening that the material had before to that which it has now. */
mpmrt_status variation_soften_again(const material *material, const material_state *before);

/* Fills each particle's row with its own real value, or its material's, or 0 if its model has none.
 */
mpmrt_status variation_fetch(world *world, const char *parameter, mpmrt_array *rows);

/* Refuses new real values of a material that do not go with those that its particles have of their
 * own.
 */
mpmrt_status variation_check_values(const material *material, const material_values *values);
