/* Materials that a field magnetises, or that are magnets themselves. */
#pragma once

#include "constitutive/material.h"

mpmrt_status magnetic_check(const material *material);
void magnetic_extend_layout(const material *material, layout *layout);

/* The strongest of the uniform field, the magnets and the materials' remanence, in A/m. */
double strongest_source(const world *world);
