/* Sums of mass, momentum and energy over point masses, in double precision. */
#pragma once

#include "base/report.h"

typedef struct motion {
    int64_t count;
    double mass, kinetic_energy;
    vector momentum, moment, angular_momentum; /* the moment is the sum of mass * position */
} motion;

motion motion_none(int dimension);
void motion_add(motion *sum, double mass, vector position, vector velocity);
void motion_report(const motion *sum, report *report);
