// Assembles div (H + M) = 0 for the potential. The source is what the applied field magnetises.
layout(local_size_x = 256) in;

#include "physics/magnetism/potential.glsl"

uniform bool is_first_round;

float given_on(ivecd cell, int axis) {
    return magnetisation_on(cell, axis, on_face(APPLIED + axis, cell, axis));
}

// At a side, the potential falls off as a dipole's does from the box's centre. Beyond a periodic
// layer the potential is level, so the low side alone fixes its value.
float leak_through(ivecd cell, int axis, bool is_high) {
    vecd away =
        vecd(cell) + 0.5 - 0.5 * vecd(grid_size) + (is_high ? 0.5 : -0.5) * vecd(unit_along(axis));
    away *= vecd(equal(period, ivecd(0)));
    int open_axes = int(dot(vecd(equal(period, ivecd(0))), vecd(1.0)));
    float fall = float(open_axes - 1) * abs(away[axis]) / dot(away, away);
    return open_axes == 1 ? float(!is_high) : fall / (1.0 + 0.5 * fall);
}

void main() {
    OWN_CELL(i, cell)
    vec4 own = vec4(0.0);
    float charge = 0.0;
    for (int axis = 0; axis < DIM; axis++) {
        bvec2 is_side =
            equal(ivec2(cell[axis]), period[axis] > 0 ? ivec2(-1) : ivec2(0, grid_size[axis] - 1));
        own.xyz +=
            widen(vecd(unit_along(axis))) * (is_side.x ? 0.0 : 1.0 + susceptibility_on(cell, axis));
        own.w += any(is_side) ? leak_through(cell, axis, is_side.y) : 0.0;
        charge += given_on(cell, axis) - given_on(cell + unit_along(axis), axis);
    }
    links[i] = own;
    PLANE(RIGHT, i) = charge;
    PLANE(DIRECTION, i) = is_first_round ? kept_potential_in(cell) : solution_in(i).high;
}
