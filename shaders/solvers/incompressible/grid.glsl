// The staggered grid: a box of cells around the particles, which are its bins too. Each component
// of velocity has a lattice of its own, on the cells' low faces; lattice DIM is that of the
// centres.
#include "numerics/poisson.glsl"
#include "solvers/common/work.glsl"

layout(std430) restrict buffer grid_values {
    vec4 grid[];
};

// Each kind of value is read as it was before the dispatch, and written through NEW_.
VIEW(samplerBuffer, grid_values, vec4)
#define GRID(lattice, i) FETCH(grid_values, vec4, grid, uint(lattice) * cell_count + (i))
#define NEW_GRID(lattice, i) grid[uint(lattice) * cell_count + (i)]

uniform ivecd grid_corner; // in cells from the domain's near corner

uint index_of(ivecd cell) {
    return flatten(wrapped(cell, grid_size), grid_size);
}

// The velocity; the velocity as scattered; scratch, which ends as the shift that keeps the volume;
// and the kind.
#define FLOW(axis, i) GRID(axis, i)
#define NEW_FLOW(axis, i) NEW_GRID(axis, i)
const float UNKNOWN = 0.0, LOOSE = 1.0, PROJECTED = 2.0; // the first is empty, or in a solid

// The mass; the share of the face that is open; and the velocity and owner of what closes the rest.
#define FACE(axis, i) GRID(DIM + (axis), i)
#define NEW_FACE(axis, i) NEW_GRID(DIM + (axis), i)

// The level, which is the share of the open space around that is filled; the density; the
// viscosity, which is negated once the cell has parted from a solid; and p dt / dx.
#define CELL(i) GRID(2 * DIM, i)
#define NEW_CELL(i) NEW_GRID(2 * DIM, i)
const float SURFACE_LEVEL = 0.5;

bool holds_liquid(uint i) {
    return CELL(i).x >= SURFACE_LEVEL;
}

// Such a cell has no pressure, and is free to expand (solvers/incompressible/part.comp).
bool has_parted(vec4 cell) {
    return cell.z < 0.0;
}

// From the cell's low corner.
vecd node_offset(int lattice) {
    return 0.5 * vecd(1 - unit_along(lattice) * int(lattice < DIM));
}

// In cells from the domain's near corner.
vecd node_place(int lattice, ivecd cell) {
    return vecd(grid_corner + cell) + node_offset(lattice);
}

// The change of a face's velocity is minus this times that of the solution across it. At a free
// surface, the solution is 0 where the level crosses a half (Gibou et al. 2002).
float mobility_between(uint low, uint high) {
    vec4 a = CELL(low), b = CELL(high);
    if (a.x < b.x) {
        a = b;
        b = CELL(low);
    }
    if (b.x >= SURFACE_LEVEL) {
        return 2.0 / (a.y + b.y);
    }
    float level = min(a.x, 1.0);
    return a.x < SURFACE_LEVEL ? 0.0
                               : 1.0 / (a.y * max((level - SURFACE_LEVEL) / (level - b.x), 0.05));
}

// Each dispatch over nodes begins with this.
#define OWN_NODE(lattices)                                                                         \
    uint i = thread_index() % cell_count;                                                          \
    int axis = int(thread_index() / cell_count);                                                   \
    ivecd cell = unflatten(i, grid_size);                                                          \
    if (axis >= (lattices)) {                                                                      \
        return;                                                                                    \
    }
