// The staggered grid: a box of cells around the particles, which are also their bins. Each velocity
// component has its own lattice, on the cells' low faces. Lattice DIM is that of the centres.
#include "numerics/poisson.glsl"
#include "solvers/common/work.glsl"

layout(std430) restrict buffer grid_values {
    vec4 grid[];
};

// A macro reads a value as it was before the dispatch, and its NEW_ form writes the value.
VIEW(samplerBuffer, grid_values, vec4)
#define GRID(lattice, i) FETCH(grid_values, vec4, grid, uint(lattice) * cell_count + (i))
#define NEW_GRID(lattice, i) grid[uint(lattice) * cell_count + (i)]

uniform ivecd grid_corner; // in cells from the domain's near corner
uniform vec3 gravity_gain; // of velocity, in this substep

// A face's velocity; its velocity as scattered; its velocity before the pressure, and later the
// shift of the volume correction; and its state, in which UNKNOWN means empty or inside a solid.
#define FLOW(axis, i) GRID(axis, i)
#define NEW_FLOW(axis, i) NEW_GRID(axis, i)
const float UNKNOWN = 0.0, UNPROJECTED = 1.0, PROJECTED = 2.0;

// A face's mass; its open share; and the velocity and index of the solid that closes the rest.
#define FACE(axis, i) GRID(DIM + (axis), i)
#define NEW_FACE(axis, i) NEW_GRID(DIM + (axis), i)

// A cell's level, which is the filled share of the open space around it; the density; the
// viscosity, which is negated once the cell has detached from a solid; and p dt / dx.
#define CELL(i) GRID(2 * DIM, i)
#define NEW_CELL(i) NEW_GRID(2 * DIM, i)
const float SURFACE_LEVEL = 0.5;

bool holds_liquid(uint i) {
    return CELL(i).x >= SURFACE_LEVEL;
}

// A detached cell has no pressure, and is free to expand (solvers/incompressible/detach.comp).
bool is_detached(vec4 cell) {
    return cell.z < 0.0;
}

// Where a lattice's node lies, from its cell's low corner.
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

// Declares the thread's `node`, with its `i`, `axis` and `cell`, and returns if it has none.
#define OWN_NODE(lattices)                                                                         \
    OWN_ITEM(node, uint(lattices) * cell_count)                                                    \
    uint i = node % cell_count;                                                                    \
    int axis = int(node / cell_count);                                                             \
    ivecd cell = unflatten(i, grid_size);
