// The box of cells around the magnetic material. Its susceptibility and its remanence are spread
// over the cells, and the field H is on their faces: the applied one, less the gradient of a
// potential for which B has no divergence.
#include "numerics/dispatch.glsl"
#include "numerics/greatest.glsl"
#include "numerics/poisson.glsl"
#include "numerics/wide.glsl"
#include "world/position.glsl"

// The first are summed from the particles. ENERGY is the mean of H^2 / 2, and FIELD that of H.
const int IS_REACHED = 0, SUSCEPTIBILITY = 1, REMANENCE = 2, SUMMED = REMANENCE + DIM;
const int APPLIED = SUMMED, FIELD = APPLIED + DIM, ENERGY = FIELD + DIM;
const float SUM_UNITS = 4294967296.0;

layout(std430) restrict buffer field_sums {
    uvec2 sums[];
};
layout(std430) restrict buffer field_planes {
    float cells[];
};

#define SUM(plane, i) sums[uint(plane) * cell_count + (i)]
#define CELL(plane, i) cells[uint(plane) * cell_count + (i)]

// As in physics/magnetism/field.h.
const int LOWEST = 0, HIGHEST = 3, SPEED = 6, ACCELERATION = 7, CHANGE = 8, CELL_BIAS = 1 << 20;
layout(std430) restrict buffer field_gauges {
    uvec2 moment[3];
    uvec2 net_force[3]; // on the material, and from it on the magnets
    uvec2 gross_force;  // the sum of the sizes of the particles' forces
    uint greatest[9];
};

uniform ivecd box_first;
uniform bool has_box;
uniform float strongest; // in A/m

void add_to_net_force(vecd force) {
    for (int axis = 0; axis < DIM; axis++) {
        ADD_WIDE(net_force[axis], wide_of(SUM_UNITS * force[axis]))
    }
}

// Beyond a side that is not periodic, this is a cell on the far side, which is as empty.
uint index_of(ivecd cell) {
    return flatten(wrapped(cell, grid_size), grid_size);
}

vecd middle_of(ivecd cell) {
    return vecd(box_first + cell) + 0.5;
}

// These are all on a cell's low face.
float on_face(int plane, ivecd cell, int axis) {
    return 0.5 * (CELL(plane, index_of(cell)) + CELL(plane, index_of(cell - unit_along(axis))));
}

float susceptibility_on(ivecd cell, int axis) {
    return max(on_face(SUSCEPTIBILITY, cell, axis), -0.99); // however a diamagnet is crowded
}

float induced_on(ivecd cell, int axis) {
    return float(solution[index_of(cell - unit_along(axis))] - solution[index_of(cell)]);
}

float field_on(ivecd cell, int axis) {
    return on_face(APPLIED + axis, cell, axis) + induced_on(cell, axis);
}

float magnetisation_on(ivecd cell, int axis, float field) {
    return susceptibility_on(cell, axis) * field + on_face(REMANENCE + axis, cell, axis);
}

float magnetisation_on(ivecd cell, int axis) {
    return magnetisation_on(cell, axis, field_on(cell, axis));
}

#define OWN_CELL(i, cell)                                                                          \
    uint i = thread_index();                                                                       \
    if (i >= cell_count) {                                                                         \
        return;                                                                                    \
    }                                                                                              \
    ivecd cell = unflatten(i, grid_size);
