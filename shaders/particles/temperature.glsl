// How temperature acts on a particle. A system that keeps heat defines these three and KEEPS_HEAT.
#include "constitutive/material.glsl"
#include "generated/temperature.glsl"
#include "numerics/pair.glsl"

#ifndef KEEPS_HEAT
#define heat_of(r, material) pair_of(0.0) // in J/kg
#define expand(r, material, warming)
#define impose_temperature(r, material, temperature) set_temperature(r, temperature)
#endif
