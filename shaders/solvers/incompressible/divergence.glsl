// The net flow out of a cell, in m/s.
#include "solvers/incompressible/bodies.glsl"

Pair solved_in(uint i) {
    return is_detached(CELL(i)) ? pair_of(0.0) : solution_in(i);
}

float flux_through(int axis, ivecd cell, bool is_solved) {
    uint i = index_of(cell), low = index_of(cell - unit_along(axis));
    vec4 face = FACE(axis, i);
    float flux = mix(face.z, FLOW(axis, i).z, face.y);
    if (is_solved) {
        float rise = rounded_difference(solved_in(i), solved_in(low));
        flux += flux_by_body(axis, cell) - face.y * mobility_between(low, i) * rise;
    }
    return flux;
}

// The divergence before any pressure acts or, if `is_solved`, with the solution so far.
float divergence_in(ivecd cell, bool is_solved) {
    float divergence = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        divergence += flux_through(axis, cell + unit_along(axis), is_solved) -
                      flux_through(axis, cell, is_solved);
    }
    return divergence;
}
