// A guest is a liquid that has chosen SPH in a world of MPM, whose own particles are the residents.
#include "constitutive/model.glsl"
#include "generated/layout.glsl"

#ifdef LANES_guest_push
#define GUESTS 1
#else
#define GUESTS 0
#endif

bool is_guest(uint material) {
    return bool(GUESTS) && materials[material].is_guest;
}
