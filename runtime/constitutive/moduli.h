/* A solid's elastic moduli, and whether it yields. They are measured from its model, so that a
 * user's own needs to declare nothing. */
#pragma once

#include "constitutive/shared_params.h"

struct material;

typedef struct moduli {
    double longitudinal; /* density * wave_speed^2, at rest; 0 if it has not been measured */
    double bulk, shear;  /* each over that */
    bool yields;         /* its model corrects a large strain */
    bool is_measured;
    material_values measured_for;
} moduli;

/* Measures them, if it is a solid whose parameters have changed. */
mpmrt_status moduli_update(struct material *material);
