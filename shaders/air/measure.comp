// Finds how long a turn the particles can bear.
layout(local_size_x = 256) in;

#include "air/grain.glsl"

void main() {
    OWN_PARTICLE(i, r, material)
    note(TOP_DRAG, grain_of(r, material).drag);
    note(PARTICLE_SPEED, length(get_velocity(r)));
}
