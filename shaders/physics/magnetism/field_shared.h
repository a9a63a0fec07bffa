// What C and GLSL share about the magnetic field. Unlike shared.h, it stays out of users' GLSL.
#pragma once
#include "base/shared.h"

SHARED_FLOAT(MU_0, 1.25663706e-6);
SHARED_FLOAT(FIELD_SUM_UNITS, 4294967296.0);
SHARED_INT(FIELD_SUM_PLANES, 5); // of box.glsl, in 3D
SHARED_INT(FIELD_PLANES, 12);
SHARED_INT(CELL_BIAS, 1 << 20); // makes a cell's coordinates positive
SHARED_UINT(LINE_STEPS, 900);   // of a field line, each way from its seed

SHARED_STRUCT(field_totals, FieldTotals) {
    wide_int moment[3];
    wide_int net_force[3];             // on the material, and from the material on the magnets
    wide_int gross_force;              // the sum of the magnitudes of the particles' forces
    uint lowest[3], highest[3];        // the particles' biased cells; `lowest` holds complements
    maximum_float speed, acceleration; // the greatest of a magnetic particle
    maximum_float change;              // the greatest relative change of a susceptibility
};

SHARED_STRUCT(magnet_row, Magnet) {
    float3 pivot;
    float softening; // the square of a charge's radius
    uint first, end; // of its charges
    wide_int force[3], torque[3];
};
