// What C and GLSL share about magnetism.
#pragma once
#include "base/shared.h"

// Part of a material's row.
SHARED_STRUCT(magnetic_row, Magnetic) {
    float susceptibility, saturation, remanence;
    float along[3];
};
