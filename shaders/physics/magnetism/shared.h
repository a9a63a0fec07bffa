// Magnetism's part of a material's row.
#pragma once
#include "base/shared.h"

SHARED_STRUCT(magnetic_row, Magnetic) {
    float susceptibility, saturation, remanence;
    float along[3];
};
