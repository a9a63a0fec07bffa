// How temperature acts on a particle. A system that keeps heat defines these three and KEEPS_HEAT.
#include "constitutive/material.glsl"
#include "generated/temperature.glsl"

#ifndef KEEPS_HEAT
#define heat_of(r, material) 0.0lf // in J/kg
#define expand(r, material, warming)
#define impose_temperature(r, material, temperature) set_temperature(r, temperature)
#endif
