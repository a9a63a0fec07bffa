// What the measurements of output/ share with their shaders.
#pragma once
#include "base/shared.h"

// ---- Choosing and folding particles ----

SHARED_UINT(NOT_CHOSEN, 0x7fffffff);
#define FOLD_GROUP 64 // threads

// A particle that choose.comp leaves to the host.
SHARED_STRUCT(doubtful_particle, Doubtful) {
    int4 cell; // from the domain's near corner; w is the particle's row
    int4 fraction;
};

// The columns that totals.comp sums. A vector has three, in 2D too.
SHARED_INT(TOTAL_COUNT, 0);
SHARED_INT(TOTAL_MASS, 1);
SHARED_INT(TOTAL_KINETIC_ENERGY, 2);
SHARED_INT(TOTAL_AFFINE_ENERGY, 3);
SHARED_INT(TOTAL_ELASTIC_ENERGY, 4);
SHARED_INT(TOTAL_HEAT, 5);
SHARED_INT(TOTAL_MOMENTUM, 6);
SHARED_INT(TOTAL_MOMENT, 9);
SHARED_INT(TOTAL_ANGULAR_MOMENTUM, 12);
#define TOTALS 15

// ---- Sampling ----

// Points are listed under the bins that their splines reach. A bin's hash is its dot product with
// (1, BIN_STRIDE_Y, BIN_STRIDE_Z).
SHARED_INT(BIN_CELLS, 4);
SHARED_UINT(BIN_STRIDE_Y, 1237);
SHARED_UINT(BIN_STRIDE_Z, 766397);

// A sum of terms, as an integer whose unit is 2^-TERM_BITS of the power of two below `top`.
SHARED_INT(TERM_BITS, 38);
SHARED_STRUCT(sample_sum, SampleSum) {
    wide_int units;
    uint top;     // the bits of the greatest term's magnitude, as a float
    uint is_near; // a particle is within a cell of the point; set in the sum of weights
};

// ---- Rays ----

// The words of raycast.comp's outcome. Each is the complement of a least value, so 0 means none.
SHARED_INT(RAY_DISTANCE, 0);
SHARED_INT(RAY_TARGET, 1);
