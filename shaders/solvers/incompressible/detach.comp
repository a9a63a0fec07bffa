// A solid without adhesion can only push: beside it, either the pressure is positive, or it is 0
// and the liquid leaves (Batty et al. 2007). The first round detaches each such cell in tension.
// That can only raise the pressure, so later rounds only reattach the cells that it compresses.
// A detached cell's solution is 0, so a neighbour reads the same whether or not it has reattached.
layout(local_size_x = 64) in;

#include "solvers/incompressible/divergence.glsl"

layout(std430) restrict buffer change_count {
    uint changed_cells;
};

uniform bool is_first;
uniform float doubtful_speed; // within the error of the solve

bool may_detach(ivecd cell) {
    bool is_beside = false;
    for (int k = 0; k < 2 * DIM; k++) {
        vec4 face = FACE(k / 2, index_of(cell + k % 2 * unit_along(k / 2)));
        is_beside = is_beside || (face.y < 1.0 && !is_adhesive(uint(face.w)));
    }
    return is_beside;
}

void main() {
    OWN_NODE(1)
    vec4 own = CELL(i);
    if (is_first ? solution_in(i).high < -doubtful_speed * own.y && may_detach(cell)
                 : is_detached(own) && divergence_in(cell, true) < -doubtful_speed) {
        NEW_CELL(i).z = is_first ? -max(own.z, 1e-30) : -own.z;
        atomicAdd(changed_cells, 1u);
    }
}
