// What the passes of the counting sort share. A block's particles end up ordered BY_CELL, so that
// neighbouring threads read the same nodes, or else in layers, by their rank within their cell and
// then by cell, so that they add to different ones.
#define JOB_ACCESS
#include "mpm/table.glsl"
#include "numerics/dispatch.glsl"
#include "sim/fate.glsl"

const bool BY_CELL = bool(SOFTWARE);

// In cells at 1 m/s: a particle's home is where it will be halfway to the next sort.
uniform float lead;

const float MOST_LEAD = 0.8 * float(TILE_SLACK); // as in solvers/mpm/plan.c

// Between substeps the grid's sums are zero, so the sort borrows them, and leaves them so.
layout(std430) restrict buffer grid_sums {
    uint in_cell[]; // 64 per table entry
};

// It borrows the grid's nodes too.
layout(std430) restrict buffer grid_nodes {
    uint comes_from[]; // for each place in the new order
};

uniform uint job_capacity; // small jobs wait beyond it, until the large ones have been counted

// The particles of one rank in one block. Those beyond LAYERS follow, in any order.
struct Layer {
    uvec2 cells; // a bit for each cell that has one
    uint first;
    uint rest; // in the first layer: the next place after the last
};

layout(std430) restrict buffer block_layers {
    Layer layers[]; // LAYERS per slot
};

struct Home {
    Site site;
    uint cell;
};

Home home_of(Record r) {
    Place place = place_of(r);
    if (lead > 0.0) {
        Faces faces = faces_from(place.cell);
        vecd ahead = clamp(lead * float(ONE_CELL) * get_velocity(r), -MOST_LEAD, MOST_LEAD);
        place.fraction = clamp(place.fraction + ivecd(ahead), faces.low, faces.high);
    }
    ivecd cell = place.cell + ((place.fraction - SUPPORT_SHIFT - TILE_SLACK) >> FRACTION_BITS);
    return Home(Site(cell / BLOCK, field_of(r)), flatten(cell % BLOCK, ivecd(BLOCK)));
}

bool stays(Record r) {
    Place place = place_of(r);
    return !is_outside(place.fraction, faces_from(place.cell)) && !is_gone(r);
}

#ifdef LANES_guest_push // the models are slow to compile
#include "sim/guest.glsl"
#define is_guest_record(r) is_guest(get_material(r))
#else
#define is_guest_record(r) false
#endif

// The host then grows the pool and sorts again.
bool pool_is_full() {
    return counts.table_full != 0u || counts.blocks > block_capacity;
}
