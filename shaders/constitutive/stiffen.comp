// Runs before a liquid's bulk modulus is multiplied by `factor`. It finds by bisection, for each of
// the liquid's particles, the volume at which the new modulus gives the present pressure.
#include "constitutive/material.glsl"

layout(local_size_x = 256) in;

uniform uint stiffened; // the material
uniform float factor;
uniform int halvings = 30; // a uniform, so that the models are compiled once

// H with only a share of its volumetric strain.
mat3 relieved(mat3 H, float share) {
    return dilated(H, (share - 1.0) * volumetric_strain(H), stiffened);
}

void main() {
    OWN_RECORD(i, r)
    if (material_of(r) != stiffened) {
        return;
    }
    float low = 0.0, high = 1.0, wanted = 0.0;
    for (int n = 0; n < halvings; n++) {
        float share = n == 0 ? 1.0 : 0.5 * (low + high);
        Point p = point_of(r);
        p.H = relieved(p.H, share);
        float pressure = abs(trace(respond(stiffened, p).stress)) / (1.0 + volume_change(p.H));
        wanted = n == 0 ? pressure / factor : wanted;
        low = pressure <= wanted ? share : low;
        high = pressure <= wanted ? high : share;
    }
    set_strain(r, relieved(strain_of(r), low));
    store_record(i, r, LANES_position | LANES_shear);
}
