// The hash table that finds a block in the pool.
#include "lib/hash.glsl"
#include "mpm/pool.glsl"

// As in solvers/mpm/pool.h.
layout(std430) restrict buffer pool_counts {
    uint blocks;
    uint jobs;
    uint particles;
    uint crowding; // the most particles in one cell
    uint table_full;
}
counts;

layout(std430) restrict buffer block_table {
    uvec2 entries[]; // the block's number + 1, or 0 if free; its slot in the pool
};

uniform uint table_mask, block_capacity;

const int MAX_PROBES = 200;

// The 64 blocks of a neighbourhood take consecutive entries. Jobs are made in the table's order,
// so those that run together share nodes in the cache.
uvec2 first_entry_and_stride(Site site) {
    uint hash = scramble(number_of(Site(site.block / BLOCK, site.field)));
    return uvec2(hash + flatten(site.block % BLOCK, ivecd(BLOCK)), (hash >> 11) | 1u);
}

uint find_entry(Site site) {
    uint key = number_of(site) + 1u;
    uvec2 probe = first_entry_and_stride(site);
    for (int i = 0; i < MAX_PROBES; i++, probe.x += probe.y) {
        uint found = entries[probe.x & table_mask].x;
        if (found == key || found == 0u) {
            return found == key ? probe.x & table_mask : NOWHERE;
        }
    }
    return NOWHERE;
}

uint find_slot(Site site) {
    uint entry = find_entry(site);
    return entry == NOWHERE ? NOWHERE : entries[entry].y;
}

// Gives the block's entry. Its slot can be read from the next pass on.
uint activate(Site site) {
    uint key = number_of(site) + 1u;
    uvec2 probe = first_entry_and_stride(site);
    for (int i = 0; i < MAX_PROBES; i++, probe.x += probe.y) {
        uint entry = probe.x & table_mask;
        uint found = entries[entry].x;
        if (found == 0u) {
            found = atomicCompSwap(entries[entry].x, 0u, key);
        }
        if (found == 0u) {
            uint slot = atomicAdd(counts.blocks, 1u);
            entries[entry].y = slot;
            if (slot < block_capacity) {
                block_in_slot[slot] = key - 1u;
            }
        }
        if (found == 0u || found == key) {
            return entry;
        }
    }
    counts.table_full = 1u;
    return NOWHERE;
}
