// Scratch planes that the air's passes share, and the boundary conditions on a cell's faces.
#include "numerics/dispatch.glsl"
#include "numerics/greatest.glsl"
#include "numerics/wide.glsl"
#include "physics/air/air.glsl"

// HALFWAY holds advection's first stage, and later the velocity that blocked faces have lost. At
// the start of a coupling interval, it holds the velocity that drags the particles.
const int HALFWAY = 0;
const int ADVECTING = ADVECTED;       // the velocity at the start of the step
const int CURL = ADVECTING + DIM;     // three components, and the magnitude
const int OBSTACLE = WORK_PLANES - 1; // 1 + the index of the collider that blocks the cell, or 0

layout(std430) restrict buffer air_work {
    float work[];
};
layout(std430) restrict buffer air_extrema {
    AirExtrema extrema;
};

#define WORK(plane, i) work[uint(plane) * air_count + (i)]

uniform float seconds, outflow_unit, confinement;
uniform vecd gravity;

// Begins a pass that has a thread for each cell.
#define OWN_CELL(i, cell)                                                                          \
    OWN_ITEM(i, air_count)                                                                         \
    ivecd cell = unflatten(i, air_size);

uint index_above(ivecd cell, int axis) {
    return flatten(air_wrapped(cell + unit_along(axis)), air_size);
}

bool has_face(ivecd cell, int axis) {
    return is_in_air(cell) || is_in_air(cell - unit_along(axis));
}

// The kind of side that a cell's low face is on. An interior face counts as periodic.
int side_of(ivecd cell, int axis) {
    return cell[axis] == 0                 ? air_sides[2 * axis]
           : cell[axis] == air_cells[axis] ? air_sides[2 * axis + 1]
                                           : SIDE_PERIODIC;
}

// The OBSTACLE of either of a face's two cells.
uint obstacle_at(ivecd cell, int axis) {
    return bool(OBSTACLES) ? uint(max(WORK(OBSTACLE, nearest_cell(cell)),
                                      WORK(OBSTACLE, nearest_cell(cell - unit_along(axis)))))
                           : 0u;
}

// 1 + the index of the collider whose velocity a face takes, or 0.
uint blocker_of(ivecd cell, int axis) {
    return side_of(cell, axis) == SIDE_WALL ? 0u : obstacle_at(cell, axis);
}

vecd face_position(ivecd cell, int axis) {
    return (vecd(cell) + 0.5 - 0.5 * vecd(unit_along(axis))) * air_spacing;
}

// The factor on the pressure's difference across a face. It is 0 for a blocked face, and 2 at an
// open side, where the pressure is 0 on the face itself.
float freedom_of(ivecd cell, int axis) {
    int side = side_of(cell, axis);
    return obstacle_at(cell, axis) != 0u ? 0.0
           : side == SIDE_PERIODIC       ? 1.0
           : side == SIDE_OPEN           ? 2.0
                                         : 0.0;
}
