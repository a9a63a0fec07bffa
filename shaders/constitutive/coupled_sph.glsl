// Tells which materials SPH moves in a world whose solver is MPM.
#include "constitutive/model.glsl"
#include "generated/layout.glsl"

bool is_guest(uint material) {
#ifdef LANES_guest_push
    return materials[material].is_guest;
#else
    return false;
#endif
}
