// The faces that a free body blocks follow its change of motion. The faces around a small body take
// the opposite of its drag.
layout(local_size_x = 128) in;

#include "physics/air/bodies.glsl"

uniform vecd given_back; // to all of the air

float gain_of(ivecd cell, int axis) {
    uint blocker = blocker_of(cell, axis);
    if (blocker != 0u) {
        mat2x3 levers = levers_of(blocker - 1u, cell, axis);
        return dot(levers[0], bodies[blocker - 1u].velocity_change) +
               dot(levers[1], bodies[blocker - 1u].spin_change);
    }
    float gain = 0.0;
    for (uint c = 0u; c < collider_count; c++) {
        if (bodies[c].is_small != 0u) {
            gain += weight_of(c, cell, axis) * bodies[c].velocity_change[axis];
        }
    }
    return gain;
}

void main() {
    OWN_CELL(i, cell)
    for (int axis = 0; axis < DIM; axis++) {
        AIR(axis, i) += has_face(cell, axis) ? gain_of(cell, axis) + given_back[axis] : 0.0;
    }
}
