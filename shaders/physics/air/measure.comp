// Finds how long a turn the particles can bear.
layout(local_size_x = 256) in;

#include "physics/air/grain.glsl"

void main() {
    OWN_PARTICLE(i, r, material)
    float drag = grain_of(r, material).drag;
    RAISE_SIZE(greatest[TOP_DRAG], drag)
    RAISE_SIZE(greatest[PARTICLE_SPEED], length(get_velocity(r)))
}
