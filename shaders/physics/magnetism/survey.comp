// Finds the cells that the magnetic particles are in, and how fast they move.
layout(local_size_x = 256) in;

#include "physics/magnetism/particle.glsl"

void main() {
    uint i = thread_index();
    if (i >= particle_count) {
        return;
    }
    Record r = load_record(i);
    strengths[i] = get_field_strength(r);
    if (is_magnetic(material_of(r))) {
        uvecd cell = uvecd(ivecd(floor(place_ahead(r))) + CELL_BIAS);
        for (int axis = 0; axis < DIM; axis++) {
            RAISE(greatest[LOWEST + axis], ~cell[axis])
            RAISE(greatest[HIGHEST + axis], cell[axis])
        }
        RAISE_SIZE(greatest[SPEED], length(get_velocity(r)))
        RAISE_SIZE(greatest[ACCELERATION], length(get_magnetic_pull(r)))
    }
}
