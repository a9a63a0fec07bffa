// A Poisson problem on a box of cells, which wraps around:
//
//   leak x + the sum over a cell's neighbours of link (x - x of the neighbour) = right
//
// A cell without links or a leak takes no part. The caller fills `links` and the plane RIGHT.
#include "lib/fetch.glsl"
#include "numerics/lattice.glsl"
#include "numerics/pair.glsl"

#ifndef LINK_ACCESS
#define LINK_ACCESS
#endif
#ifndef POISSON_ACCESS
#define POISSON_ACCESS
#endif

layout(std430) restrict LINK_ACCESS buffer poisson_links {
    vec4 links[]; // to the lower neighbour along each axis; w is the leak
};
layout(std430) restrict POISSON_ACCESS buffer poisson_planes {
    float planes[];
};

// Pairs of floats. With single ones, rounding alone would leave 1e-4 of the divergence in a deep
// tank.
layout(std430) restrict POISSON_ACCESS buffer poisson_solution {
    vec2 solution[];
};

Pair solution_in(uint i) {
    vec2 parts = solution[i];
    return Pair(parts.x, parts.y);
}

// The POISSON_PLANES vectors. The first four have a value for each cell of every level.
const uint RIGHT = 0u, INVERSE = 1u, ESTIMATE = 2u, SPARE = 3u, DIRECTION = 4u, PRODUCT = 5u;

uniform uint plane_size, cell_count;
uniform ivecd grid_size;

VIEW(samplerBuffer, poisson_planes, float)
#define PLANE(name, i) planes[(name)*plane_size + (i)]
#define GIVEN_PLANE(name, i) FETCH(poisson_planes, float, planes, (name)*plane_size + (i))

// Wraps a cell that is at most one box away into the box.
ivecd wrapped(ivecd cell, ivecd size) {
    return cell + size * (ivecd(lessThan(cell, ivecd(0))) - ivecd(greaterThanEqual(cell, size)));
}

uint index_of(ivecd cell) {
    return flatten(wrapped(cell, grid_size), grid_size);
}
