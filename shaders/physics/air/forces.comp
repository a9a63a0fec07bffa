// Accelerates each face by the mean over its two cells, and imposes the boundaries' velocities.
layout(local_size_x = 128) in;

#include "physics/air/work.glsl"
#include "rigid/collider.glsl"

// Vorticity confinement spins each eddy up about its core (Fedkiw et al. 2001).
vec3 confining(ivecd cell, uint i) {
    vec3 inwards = vec3(0.0);
    for (int axis = 0; axis < DIM; axis++) {
        ivecd step = unit_along(axis);
        inwards += widen(vecd(step)) * (WORK(CURL + 3, nearest_cell(cell + step)) -
                                        WORK(CURL + 3, nearest_cell(cell - step)));
    }
    vec3 curl = vec3(WORK(CURL, i), WORK(CURL + 1, i), WORK(CURL + 2, i));
    return confinement * air_spacing.x * cross(inwards, curl) /
           (length(inwards) + 1e-3 * length(curl) + 1e-20);
}

// Boussinesq's approximation: warm air has an ideal gas's weight, but the ambient air's inertia.
float acceleration_of(ivecd cell, int axis) {
    uint i = nearest_cell(cell);
    float buoyancy =
        AIR(EXCESS_TEMPERATURE, i) / (ambient_temperature + AIR(EXCESS_TEMPERATURE, i));
    float sum = AIR(DRAG + axis, i) - buoyancy * gravity[axis];
    return confinement > 0.0 ? sum + confining(cell, i)[axis] : sum;
}

float velocity_after(uint i, ivecd cell, int axis) {
    int side = side_of(cell, axis);
    float gain = acceleration_of(cell, axis) + acceleration_of(cell - unit_along(axis), axis);
    float velocity = AIR(axis, i) + 0.5 * seconds * gain;
    uint blocker = blocker_of(cell, axis);
    if (blocker != 0u) {
        float held = velocity_at(blocker - 1u, face_position(cell, axis))[axis];
        WORK(HALFWAY + axis, i) = velocity - held;
        return held;
    }
    return side == SIDE_WALL ? 0.0 : side == SIDE_INFLOW ? air_wind[axis] : velocity;
}

void main() {
    OWN_CELL(i, cell)
    for (int axis = 0; axis < DIM; axis++) {
        AIR(axis, i) = has_face(cell, axis) ? velocity_after(i, cell, axis) : 0.0;
    }
}
