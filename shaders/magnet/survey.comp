// Finds the cells that the magnetic particles are in, and how fast they move.
layout(local_size_x = 256) in;

#include "magnet/particle.glsl"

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
            note(LOWEST + axis, ~cell[axis]);
            note(HIGHEST + axis, cell[axis]);
        }
        note(SPEED, floatBitsToUint(length(get_velocity(r))));
        note(ACCELERATION, floatBitsToUint(length(get_magnetic_pull(r))));
    }
}
