// The hash table that finds a block in the pool.
#include "numerics/table.glsl"
#include "solvers/mpm/grid/pool.glsl"

layout(std430) restrict buffer pool_counts {
    PoolCounts counts;
};

uniform uint block_capacity;

uvec2 probe_of(Site site) {
    return probe_of(number_of(Site(site.block / BLOCK, site.field)), site.block);
}

uint find_slot(Site site) {
    uint entry = find_number(number_of(site), probe_of(site));
    return entry == NOWHERE ? NOWHERE : entries[entry].y;
}

// Gives the block a slot if it has none, and returns its entry. The next pass can read the slot.
uint activate(Site site) {
    bool is_new;
    uint entry = enter_number(number_of(site), probe_of(site), is_new);
    if (is_new) {
        uint slot = atomicAdd(counts.blocks, 1u);
        entries[entry].y = slot;
        if (slot < block_capacity) {
            block_in_slot[slot] = number_of(site);
        }
    } else if (entry == NOWHERE) {
        counts.table_full = 1u;
    }
    return entry;
}
