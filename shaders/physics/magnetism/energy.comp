// Finds the field and its energy in each cell that a particle reaches, and keeps the potential.
layout(local_size_x = 256) in;

#include "physics/magnetism/potential.glsl"

void main() {
    OWN_CELL(i, cell)
    float energy = 0.0;
    for (int axis = 0; CELL(IS_REACHED, i) > 0.0 && axis < DIM; axis++) {
        vec2 faces = vec2(field_on(cell, axis), field_on(cell + unit_along(axis), axis));
        CELL(FIELD + axis, i) = 0.5 * (faces.x + faces.y);
        energy += 0.25 * dot(faces, faces);
    }
    CELL(ENERGY, i) = energy;
    if (committing) {
        kept[i] = solution_in(i).high;
    }
}
