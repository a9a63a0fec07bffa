// Sets up a cell's equation. The first removes its divergence, and its solution is p dt / dx. That
// FOR_VOLUME has the same links, and gives a shift that evens out the particles without adding any
// speed (after Kugelstadt et al. 2019).
layout(local_size_x = 64) in;

#include "incompressible/grid.glsl"
#include "stepping/gauges.glsl"

// Keeps the equations of a sealed liquid solvable, as if it could be compressed a little.
const float YIELDING = 1e-7;

// The share of its error that a cell's volume loses in a substep, and the error that is left alone:
// even a perfect lattice has some beside a wall.
const float VOLUME_RELAXATION = 0.3, VOLUME_TOLERANCE = 0.02;

float flux_through(int axis, uint i) {
    vec4 face = FACE(axis, i);
    return mix(face.z, FLOW(axis, i).z, face.y);
}

void set_up_pressure(uint i, ivecd cell) {
    vec4 own = vec4(0.0);
    float divergence = 0.0, sum = 0.0;
    for (int axis = 0; axis < DIM && holds_liquid(i); axis++) {
        uint low = index_of(cell - unit_along(axis)), high = index_of(cell + unit_along(axis));
        vec2 link = vec2(FACE(axis, i).y * mobility_between(low, i),
                         FACE(axis, high).y * mobility_between(i, high));
        own[axis] = holds_liquid(low) ? link.x : 0.0;
        own.w += dot(link, vec2(!holds_liquid(low), !holds_liquid(high)));
        sum += link.x + link.y;
        divergence += flux_through(axis, high) - flux_through(axis, i);
    }
    own.w += YIELDING * sum / float(2 * DIM);
    links[i] = own;
    PLANE(RIGHT, i) = sum > 0.0 ? -divergence : 0.0;
}

// Beside empty space a cell is sparse, and that is no error, unless a wall parts the two.
float volume_error(ivecd cell) {
    ivecd lowest, highest;
    for (int axis = 0; axis < DIM; axis++) {
        lowest[axis] = -int(FACE(axis, index_of(cell)).y > 0.0);
        highest[axis] = int(FACE(axis, index_of(cell + unit_along(axis))).y > 0.0);
    }
    bool is_inside = true;
    for (int k = 0; k < (DIM == 3 ? 27 : 9); k++) {
        ivecd offset = clamp(unflatten(uint(k), ivecd(3)) - 1, lowest, highest);
        is_inside = is_inside && holds_liquid(index_of(cell + offset));
    }
    float error = CELL(index_of(cell)).x - 1.0;
    return is_inside ? error : max(error, 0.0);
}

void set_up_volume(uint i, ivecd cell) {
    float error = 0.0, open = 0.0;
    if (PLANE(INVERSE, i) > 0.0) {
        error = volume_error(cell);
        for (int axis = 0; axis < DIM; axis++) {
            open += FACE(axis, i).y + FACE(axis, index_of(cell + unit_along(axis))).y;
        }
        GAUGE_ERROR(abs(error), 0.0)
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
