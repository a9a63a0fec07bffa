// What C and GLSL share about heat.
#pragma once
#include "base/shared.h"

SHARED_FLOAT(COLDEST, 1e-3); // in K: no particle is cooled below this

// Part of a material's row. For a change that it lacks, a material has its own index, and a
// temperature that is never passed.
SHARED_STRUCT(thermal_row, Thermal) {
    float conductivity, capacity, base_enthalpy;
    float expansion, plastic_heating, buoyancy;
    float softens_from, softens_to, log_stiffness, log_viscosity;
    float warmer_above, colder_below;
    float stuck_above, stuck_below; // where it would change, if the solver were MPM
    uint warmer, colder, spent;
    float ignition_temperature, trigger_pressure, burn_rate, fuel_heat, smoke;
    bool32 is_explosive, is_blast;
};

SHARED_STRUCT(heater_row, HeaterRow) {
    uint2 region;
    float temperature, power; // one of the two is 0
    uint2 inside, nearby;     // 64-bit sums of the particles' weights: see physics/heat/power.glsl
};
