// What the passes of the counting sort share. A block's particles end up ordered by their rank
// within their cell, then by cell, so that neighbouring threads add to different nodes.
#include "mpm/table.glsl"
#include "numerics/dispatch.glsl"

layout(std430) restrict buffer cell_counts {
    uint in_cell[]; // 64 per table entry
};
layout(std430) restrict buffer particle_ranks {
    uint ranks[];
};

// The particles of one rank in one block. Those beyond LAYERS follow, cell by cell.
struct Layer {
    uvec2 cells; // a bit for each cell that has one
    uint first;
    uint unused;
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
    ivecd cell = place.cell + ((place.fraction - SUPPORT_SHIFT - TILE_SLACK) >> FRACTION_BITS);
    return Home(Site(cell / BLOCK, field_of(r)), flatten(cell % BLOCK, ivecd(BLOCK)));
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
