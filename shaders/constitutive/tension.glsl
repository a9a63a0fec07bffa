// A liquid's surface tension and interfacial tension, in N/m.
#include "constitutive/material.glsl"

#ifndef HAS_vary0_surface_tension
#define get_vary0_surface_tension(r) 0u
#endif

struct Tensions {
    float surface;
    float interfacial;
};

Tensions tensions_of(Record r, uint material) {
    float surface = own_or(get_vary0_surface_tension(r), materials[material].surface_tension);
    return Tensions(surface, materials[material].interfacial_tension);
}

// The speed of the shortest capillary wave, which gives the time step of Brackbill et al. (1992).
float ripple_speed(Record r, uint material, float cell_size) {
    Tensions tensions = tensions_of(r, material);
    float tension = is_simple_liquid(material) ? max(tensions.surface, tensions.interfacial) : 0.0;
    return sqrt(tension / (density_of(r, material) * cell_size));
}
