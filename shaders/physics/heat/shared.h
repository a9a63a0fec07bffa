// What C and GLSL share about heat.
#pragma once
#include "base/shared.h"

SHARED_FLOAT(COLDEST, 1e-3); // in K: what a particle is kept above

// Part of a material's row. A material that does not change has itself as the other material, and a
// temperature that is never passed.
SHARED_STRUCT(thermal_row, Thermal) {
    float conductivity, capacity, base;
    float expansion, plastic_heating, buoyancy;
    float softens_from, softens_to, log_stiffness, log_viscosity;
    float warmer_above, colder_below;
    float lacks_above, lacks_below; // where it would change, if its solver could do that
    uint warmer, colder, spent;
    float ignition_temperature, trigger_pressure, burn_rate, fuel_heat, smoke;
    bool32 is_explosive, is_blast;
};
