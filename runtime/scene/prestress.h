/* The stress that a body starts with. Each particle gets the strain at which its own model gives
 * that stress. */
#pragma once

#include "scene/body.h"

typedef struct prestress {
    mpmrt_value given;
    mpmrt_array rows; /* a function's values */
} prestress;

#define PRESTRESS_FORM                                                                             \
    "'at_rest', a flat 3x3 matrix in Pa, or a function of position that gives one"

/* Checks the stress, and evaluates a function. The caller frees `rows`, whatever this returns. */
mpmrt_status prestress_evaluate(world *world, prestress *prestress, const mpmrt_array *positions);

/* Gives the stress to the `count` newest particles. It does nothing for 'at_rest'. */
mpmrt_status prestress_write(const prestress *prestress, material *material, size_t count);

/* Applies 'at_rest', once the body has its final particles. The bodies that were added at rest
 * since the last substep bear one another, so this sets the stress of them all. */
mpmrt_status prestress_settle(const prestress *prestress, material *material, const body *body);
