// Surface tension, as a stress in the particles near a surface (Lafaurie et al. 1994). Being a
// stress, it keeps momentum and angular momentum, and needs no curvature.
//
// A particle keeps a vector across the surface, whose length in Pa adds up to the tension over the
// surface's thickness. The stress pulls along the surface with that strength.
#include "sim/material.glsl"

#ifndef LANES_vary0_surface_tension
#define get_vary0_surface_tension(r) 0u
#endif

float surface_tension_of(Record r, uint material) {
    return own_or(get_vary0_surface_tension(r), materials[material].surface_tension);
}

void add_tension(Record r, uint material, inout Response response) {
#ifdef LANES_tension
    vec3 across = widen(get_tension(r));
    float pull = length(across);
    if (is_simple_liquid(material) && pull > 0.0) {
        response.stress += mat3(pull) - outerProduct(across, across / pull);
        float squared_speed = 2.0 * pull / density_of(r, material); // of the shortest ripple
        response.wave_speed = sqrt(response.wave_speed * response.wave_speed + squared_speed);
    }
#endif
}
