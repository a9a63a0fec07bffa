/* A solid's elastic moduli, and whether it yields. They are measured from its model, so that a
 * user's own needs to declare nothing. */
#pragma once

#include "constitutive/material.h"

/* Measures them, if it is a solid whose parameters have changed. */
mpmrt_status moduli_update(material *material);
