// Finds the particles' greatest drag and speed, which limit the coupling interval.
layout(local_size_x = 256) in;

#include "physics/air/grain.glsl"

void main() {
    OWN_RECORD(i, r)
    float drag = grain_of(r, material_of(r)).drag;
    RAISE_SIZE(extrema.drag, drag)
    RAISE_SIZE(extrema.particle_speed, length(get_velocity(r)))
}
