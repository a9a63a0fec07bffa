// Finds the bounds of the magnetic particles, and their greatest speed and acceleration.
layout(local_size_x = 256) in;

#include "physics/magnetism/particle.glsl"

void main() {
    OWN_RECORD(i, r)
    strengths[i] = get_field_strength(r);
    if (is_magnetic(material_of(r))) {
        uvecd cell = uvecd(ivecd(floor(cells_in_domain(place_of(r)))) + CELL_BIAS);
        for (int axis = 0; axis < DIM; axis++) {
            RAISE(totals.lowest[axis], ~cell[axis])
            RAISE(totals.highest[axis], cell[axis])
        }
        RAISE_SIZE(totals.speed, length(get_velocity(r)))
        RAISE_SIZE(totals.acceleration, length(get_magnetic_pull(r)))
    }
}
