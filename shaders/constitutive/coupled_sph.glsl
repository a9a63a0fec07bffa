// Tells which materials SPH moves in a world whose solver is MPM.
#include "constitutive/model.glsl"
#include "generated/layout.glsl"

bool is_coupled_sph(uint material) {
    return bool(HAS_guest_push) && materials[material].is_coupled_sph;
}
