// What the passes of the counting sort share. On a CPU, a block's particles end up in the order of
// their cells, so that neighbouring threads read the same nodes. On a GPU they are in layers, by
// their rank within a cell and then by cell, so that neighbouring threads add to different nodes.
#define JOB_ACCESS
#define USES_SPARE
#include "solvers/mpm/grid/table.glsl"

// Between substeps the grid's sums are zero, so the sort borrows them, and leaves them zero.
layout(std430) restrict buffer grid_sums {
    uint in_cell[]; // 64 per table entry
};

// The sort borrows the grid's nodes too.
layout(std430) restrict buffer grid_nodes {
    uint comes_from[]; // for each place in the new order
};

// Where a particle was counted. Between passes this is in the first lane of the spare storage.
struct Ticket {
    uint entry; // its home's entry in the table; NOWHERE if it is dropped, or AMONG_SPH
    uint cell;
    uint rank; // in that cell, or among the SPH particles
};

const uint AMONG_SPH = NOWHERE - 1u;

layout(std430) restrict buffer block_layers {
#if SOFTWARE
    uint cell_starts[]; // 64 per slot
#else
    Layer layers[]; // SORT_LAYERS per slot
#endif
};

// If so, the host grows the pool and sorts again.
bool pool_is_full() {
    return counts.table_full != 0u || counts.blocks > block_capacity;
}
