// The sparse grid: blocks of nodes in a pool, found through a hash table, and the jobs that pair
// particles with their tile.
#include "lib/hash.glsl"
#include "mpm/spline.glsl"

// As in solvers/mpm/pool.c.
const uint BLOCK_NODES = 64u, JOB_PARTICLES = 1024u, LAYERS = 16u;
const int CORNERS = 1 << DIM;
const uint NOWHERE = 0xffffffffu;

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
layout(std430) restrict buffer block_list {
    uint block_in_slot[];
};

// Up to JOB_PARTICLES particles with the same home.
struct Job {
    uint first;
    uint count;
    uint home;
    uint is_near;  // to a collider
    ivec3 origin;  // the tile's lowest node
    uint nth_near; // of the nth entry: the nth job that is near
    uint slots[8]; // of the tile's blocks
};

layout(std430) restrict buffer job_list {
    Job jobs[];
};

uniform uint table_mask, block_capacity;

const int MAX_PROBES = 200;

// Each separate body has a field, with blocks of its own; all other material is in field 0.
uint field_of(Record r) {
#ifdef LANES_field
    return get_field(r);
#else
    return 0u;
#endif
}

struct Site {
    ivecd block;
    uint field;
};

uint sites_per_field() {
    return flatten(block_span - 1, block_span) + 1u;
}

uint number_of(Site site) {
    return site.field * sites_per_field() + flatten(site.block, block_span);
}

Site site_of(uint number) {
#ifdef LANES_field
    return Site(unflatten(number % sites_per_field(), block_span), number / sites_per_field());
#else
    return Site(unflatten(number, block_span), 0u);
#endif
}

// Where the nodes of a block are kept, which differs beyond a periodic wall.
Site site_of_nodes(ivecd block, uint field) {
    return Site(wrap(block, 1, period), field);
}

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

// The block at a corner of the tile that starts at `home`.
ivecd tile_block(ivecd home, int corner) {
    return home + unflatten(uint(corner), ivecd(2));
}

Site tile_site(Site home, int corner) {
    return site_of_nodes(tile_block(home.block, corner), home.field);
}
