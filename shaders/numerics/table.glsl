// A hash table from a block's number to its slot, with open addressing, that threads fill at once.
#include "lib/dimension.glsl"
#include "lib/hash.glsl"

layout(std430) restrict buffer block_table {
    uvec2 entries[]; // the block's number + 1, or 0 if free; its slot
};

uniform uint table_mask;

const int MAX_PROBES = 200;
const uint NO_ENTRY = 0xffffffffu;

// The first entry to try, and the stride. The 64 blocks of a neighbourhood take consecutive
// entries, so work that is done in the table's order shares nodes in the cache.
uvec2 probe_of(uint neighbourhood, ivecd block) {
    uint hash = scramble(neighbourhood);
    return uvec2(hash + flatten(block % BLOCK, ivecd(BLOCK)), (hash >> 11) | 1u);
}

uint find_number(uint number, uvec2 probe) {
    for (int i = 0; i < MAX_PROBES; i++, probe.x += probe.y) {
        uint found = entries[probe.x & table_mask].x;
        if (found == number + 1u || found == 0u) {
            return found == 0u ? NO_ENTRY : probe.x & table_mask;
        }
    }
    return NO_ENTRY;
}

// Finds or adds an entry, or gives NO_ENTRY if the table is full. Exactly one thread is told that
// the entry `is_new`, and must set its slot.
uint enter_number(uint number, uvec2 probe, out bool is_new) {
    is_new = false;
    for (int i = 0; i < MAX_PROBES; i++, probe.x += probe.y) {
        uint entry = probe.x & table_mask;
        uint found = entries[entry].x;
        if (found == 0u) {
            found = atomicCompSwap(entries[entry].x, 0u, number + 1u);
        }
        if (found == 0u || found == number + 1u) {
            is_new = found == 0u;
            return entry;
        }
    }
    return NO_ENTRY;
}
