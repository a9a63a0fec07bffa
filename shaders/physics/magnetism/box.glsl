// The box of cells around the magnetic material, over which its susceptibility and remanence are
// spread. H is on the faces: the applied field, less the gradient of a potential that leaves B
// without divergence. Indices wrap even where a side is not periodic, since the margins are empty.
#include "numerics/dispatch.glsl"
#include "numerics/greatest.glsl"
#include "numerics/poisson.glsl"
#include "numerics/wide.glsl"
#include "physics/magnetism/field_shared.h"
#include "world/position.glsl"

// The planes below SUMMED come from the particles. FIELD and ENERGY are a cell's H and H^2 / 2.
const int IS_REACHED = 0, SUSCEPTIBILITY = 1, REMANENCE = 2, SUMMED = REMANENCE + DIM;
const int APPLIED = FIELD_SUM_PLANES, FIELD = APPLIED + DIM, ENERGY = FIELD_PLANES - 1;

layout(std430) restrict buffer field_sums {
    uvec2 sums[];
};
layout(std430) restrict buffer field_planes {
    float cells[];
};
layout(std430) restrict buffer field_totals {
    FieldTotals totals;
};

#define SUM(plane, i) sums[uint(plane) * cell_count + (i)]
#define CELL(plane, i) cells[uint(plane) * cell_count + (i)]

uniform ivecd box_first;
uniform bool has_box;
uniform bool committing; // the solve is for a coupling interval, and not for a query
uniform float strongest; // source, in A/m, which is the unit of fields

vecd middle_of(ivecd cell) {
    return vecd(box_first + cell) + 0.5;
}

// The functions from here on give values on a cell's low face.
float on_face(int plane, ivecd cell, int axis) {
    return 0.5 * (CELL(plane, index_of(cell)) + CELL(plane, index_of(cell - unit_along(axis))));
}

float susceptibility_on(ivecd cell, int axis) {
    return max(on_face(SUSCEPTIBILITY, cell, axis), -0.99); // even for a crowded diamagnet
}

float induced_on(ivecd cell, int axis) {
    return rounded_difference(solution_in(index_of(cell - unit_along(axis))),
                              solution_in(index_of(cell)));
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
    OWN_ITEM(i, cell_count)                                                                        \
    ivecd cell = unflatten(i, grid_size);
