/* Measures a material's elastic moduli, and whether it yields, by straining its model on the GPU.
 * A user's model therefore need not declare them. */
#pragma once

#include "constitutive/material.h"

/* Fills in `material->moduli`, if MPM needs them and the model's parameters have changed. */
mpmrt_status moduli_update(material *material);
