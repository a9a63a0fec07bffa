// Sets up each cell's Poisson equation. The pressure's removes the divergence, and its solution is
// p dt / dx. The equation FOR_VOLUME gives a shift that evens out the particles without adding any
// speed (after Kugelstadt et al. 2019).
layout(local_size_x = 64) in;

#include "solvers/common/gauges.glsl"
#include "solvers/incompressible/divergence.glsl"

// Keeps the equations of a sealed liquid solvable, as if it could be compressed a little.
const float COMPRESSIBILITY = 1e-7;

// The share of its error that a cell's volume loses in a substep, and the error that is left alone:
// even a perfect lattice has some beside a wall.
const float VOLUME_RELAXATION = 0.3, VOLUME_TOLERANCE = 0.02;

uniform bool is_resumed; // from the solution so far

bool is_unknown(uint i) {
    return holds_liquid(i) && (bool(FOR_VOLUME) || !is_detached(CELL(i)));
}

// Fills a cell's links and leak, and returns their sum.
float link_up(uint i, ivecd cell) {
    vec4 own = vec4(0.0);
    float sum = 0.0;
    for (int axis = 0; axis < DIM && is_unknown(i); axis++) {
        uint low = index_of(cell - unit_along(axis)), high = index_of(cell + unit_along(axis));
        vec2 link = vec2(FACE(axis, i).y * mobility_between(low, i),
                         FACE(axis, high).y * mobility_between(i, high));
        own[axis] = is_unknown(low) ? link.x : 0.0;
        own.w += dot(link, vec2(!is_unknown(low), !is_unknown(high)));
        sum += link.x + link.y;
    }
    own.w += COMPRESSIBILITY * sum / float(2 * DIM);
    links[i] = own;
    return sum;
}

void set_up_pressure(uint i, ivecd cell) {
    float sum = link_up(i, cell), right = 0.0;
    if (sum > 0.0) {
        float compressed =
            is_resumed ? COMPRESSIBILITY * sum / float(2 * DIM) * solution_in(i).high : 0.0;
        right = -divergence_in(cell, is_resumed) - compressed;
    } else if (is_detached(CELL(i))) {
        solution[i] = vec2(0.0);
    }
    PLANE(RIGHT, i) = right;
}

// Beside empty space a cell is sparse, and that is no error, unless a wall lies between the two.
float volume_error(ivecd cell) {
    ivecd lowest, highest;
    for (int axis = 0; axis < DIM; axis++) {
        lowest[axis] = -int(FACE(axis, index_of(cell)).y > 0.0);
        highest[axis] = int(FACE(axis, index_of(cell + unit_along(axis))).y > 0.0);
    }
    bool is_inside = true;
    for (int k = 0; k < (DIM == 3 ? 27 : 9); k++) {
        ivecd offset = clamp(unflatten(uint(k), ivecd(3)) - 1, lowest, highest);
        uint other = index_of(cell + offset);
        is_inside = is_inside && holds_liquid(other) && !is_detached(CELL(other));
    }
    float error = CELL(index_of(cell)).x - 1.0;
    return is_inside ? error : max(error, 0.0);
}

void set_up_volume(uint i, ivecd cell) {
    float error = 0.0, open = 0.0;
    if (link_up(i, cell) > 0.0) {
        error = volume_error(cell);
        for (int axis = 0; axis < DIM; axis++) {
            open += FACE(axis, i).y + FACE(axis, index_of(cell + unit_along(axis))).y;
        }
        gauge_error(abs(error), 0.0);
    }
    error -= clamp(error, -VOLUME_TOLERANCE, VOLUME_TOLERANCE);
    PLANE(RIGHT, i) = VOLUME_RELAXATION * clamp(error, -0.5, 0.5) * open / float(2 * DIM);
}

void main() {
    OWN_NODE(1)
#if FOR_VOLUME
    set_up_volume(i, cell);
#else
    set_up_pressure(i, cell);
#endif
}
