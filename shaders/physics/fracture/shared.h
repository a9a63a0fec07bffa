// What C and GLSL share about fracture.
#pragma once
#include "base/shared.h"

// In cells. The quadratic spline spreads a jump over 2, and the resistance to damage adds 0.3.
SHARED_FLOAT(CRACK_WIDTH, 2.3);

// Part of a material's row. A material with an energy of 0 does not crack.
SHARED_STRUCT(toughness_row, Toughness) {
    float energy, stress, fibre_strength;
};
