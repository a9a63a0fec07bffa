// Finds the applied field in the cells that particles reach, and in their neighbours.
layout(local_size_x = 64) in;

#include "physics/magnetism/box.glsl"
#include "physics/magnetism/sources.glsl"

void main() {
    OWN_CELL(i, cell)
    float nearby = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        nearby +=
            on_face(IS_REACHED, cell, axis) + on_face(IS_REACHED, cell + unit_along(axis), axis);
    }
    vecd field = nearby > 0.0 ? applied_field(middle_of(cell)) : vecd(0.0);
    for (int axis = 0; axis < DIM; axis++) {
        CELL(APPLIED + axis, i) = field[axis];
    }
}
