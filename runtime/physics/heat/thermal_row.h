/* Heat's part of a material's row on the GPU. */
#pragma once

#include "constitutive/material.h"

void thermal_fill_row(const material *material, void *filled);
