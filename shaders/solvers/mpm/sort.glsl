// What the passes of the counting sort share. A block's particles end up ordered BY_CELL, so that
// neighbouring threads read the same nodes, or else in layers, by their rank within their cell and
// then by cell, so that they add to different ones.
#define JOB_ACCESS
#define USES_SPARE
#include "numerics/dispatch.glsl"
#include "solvers/mpm/table.glsl"

#define BY_CELL SOFTWARE

// Between substeps the grid's sums are zero, so the sort borrows them, and leaves them so.
layout(std430) restrict buffer grid_sums {
    uint in_cell[]; // 64 per table entry
};

// It borrows the grid's nodes too.
layout(std430) restrict buffer grid_nodes {
    uint comes_from[]; // for each place in the new order
};

// Where a particle was counted. It waits in the first lane of the spare storage.
struct Ticket {
    uint entry; // of its home; NOWHERE if it is left behind, or AMONG_GUESTS
    uint cell;
    uint rank; // in that cell, or among the guests
};

const uint AMONG_GUESTS = NOWHERE - 1u;

// The particles of one rank in one block. Those beyond LAYERS follow, in any order.
struct Layer {
    uvec2 cells; // a bit for each cell that has one
    uint first;
    uint rest; // in the first layer: the next place after the last
};

layout(std430) restrict buffer block_layers {
#if BY_CELL
    uint cell_starts[]; // 64 per slot
#else
    Layer layers[]; // LAYERS per slot
#endif
};

// The host then grows the pool and sorts again.
bool pool_is_full() {
    return counts.table_full != 0u || counts.blocks > block_capacity;
}
