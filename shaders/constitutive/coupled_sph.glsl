// Tells which materials SPH moves in a world whose solver is MPM.
#include "constitutive/model.glsl"
#include "generated/layout.glsl"

bool is_coupled_sph(uint material) {
#ifdef LANES_guest_push
    return materials[material].is_coupled_sph;
#else
    return false;
#endif
}
