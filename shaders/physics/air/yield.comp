// The faces that a free body moves follow its change of motion. Those around a small one take the
// opposite of its drag.
layout(local_size_x = 128) in;

#include "physics/air/bodies.glsl"

uniform vecd given_back; // to all of the air

vec3 change_of(uint c, int first) {
    return vec3(bodies[c].change[first], bodies[c].change[first + 1], bodies[c].change[first + 2]);
}

float gain_of(ivecd cell, int axis) {
    uint mover = mover_of(cell, axis);
    if (mover != 0u) {
        mat2x3 levers = levers_of(mover - 1u, cell, axis);
        return dot(levers[0], change_of(mover - 1u, 0)) + dot(levers[1], change_of(mover - 1u, 3));
    }
    float gain = 0.0;
    for (uint c = 0u; c < collider_count; c++) {
        if (bodies[c].is_small != 0u) {
            gain += weight_of(c, cell, axis) * bodies[c].change[axis];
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
