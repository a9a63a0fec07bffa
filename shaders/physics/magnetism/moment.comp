// Sums the material's magnetic moment, which gives its field beyond the box.
layout(local_size_x = 256) in;

#include "physics/magnetism/box.glsl"

void main() {
    OWN_CELL(i, cell)
    for (int axis = 0; axis < DIM; axis++) {
        ADD_WIDE(totals.moment[axis], wide_of(FIELD_SUM_UNITS * magnetisation_on(cell, axis)))
    }
}
