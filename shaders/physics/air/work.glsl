// What the passes over the air hand on about each cell.
#include "numerics/dispatch.glsl"
#include "numerics/greatest.glsl"
#include "numerics/wide.glsl"
#include "physics/air/air.glsl"

// HALFWAY has what is carried, within a step; then the velocity that a collider's faces have lost;
// and at the start of a turn, what particles are to meet.
const int HALFWAY = 0;
const int CARRIER = CARRIED;    // the velocity that it is carried by
const int CURL = CARRIER + DIM; // three components, and its magnitude
const int OBSTACLE = CURL + 4;  // 1 + the place of the collider that it is in, or 0

layout(std430) restrict buffer air_work {
    float work[];
};

#define WORK(plane, i) work[uint(plane) * air_count + (i)]

// As in physics/air/passes.h. Floats that are not negative order like their bits.
layout(std430) restrict buffer air_gauges {
    uint greatest[3];
};

const int CROSSINGS = 0, TOP_DRAG = 1, PARTICLE_SPEED = 2;
const float SUM_UNITS = 4294967296.0;

uniform float seconds, outflow_unit;

// Each dispatch over the cells begins with this.
#define OWN_CELL(i, cell)                                                                          \
    uint i = thread_index();                                                                       \
    if (i >= air_count) {                                                                          \
        return;                                                                                    \
    }                                                                                              \
    ivecd cell = unflatten(i, air_size);

uint index_above(ivecd cell, int axis) {
    return flatten(air_wrapped(cell + step_along(axis)), air_size);
}

bool has_face(ivecd cell, int axis) {
    return is_in_air(cell) || is_in_air(cell - step_along(axis));
}

// The kind of side that a cell's low face is on; one within the air counts as periodic.
int side_of(ivecd cell, int axis) {
    return cell[axis] == 0                 ? air_sides[2 * axis]
           : cell[axis] == air_cells[axis] ? air_sides[2 * axis + 1]
                                           : SIDE_PERIODIC;
}

// Of either cell of a face.
uint obstacle_at(ivecd cell, int axis) {
    return uint(max(WORK(OBSTACLE, nearest_cell(cell)),
                    WORK(OBSTACLE, nearest_cell(cell - step_along(axis)))));
}

// 1 + the place of the collider whose velocity a face has, or 0.
uint mover_of(ivecd cell, int axis) {
    return side_of(cell, axis) == SIDE_WALL ? 0u : obstacle_at(cell, axis);
}

vecd face_position(ivecd cell, int axis) {
    return (vecd(cell) + 0.5 - 0.5 * vecd(step_along(axis))) * air_spacing;
}

// The share of a difference in pressure across a face that moves it: twice at an open side, where
// the pressure is 0 on the face itself.
float freedom_of(ivecd cell, int axis) {
    int side = side_of(cell, axis);
    return obstacle_at(cell, axis) != 0u ? 0.0
           : side == SIDE_PERIODIC       ? 1.0
           : side == SIDE_OPEN           ? 2.0
                                         : 0.0;
}
