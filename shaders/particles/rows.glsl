// A particle's row: its place among the living particles, in the order of their ids.
#include "generated/layout.glsl"

// One bit per id, and for each word of bits the number of set bits before it.
layout(std430) restrict readonly buffer living_ids {
    uint living[];
};
layout(std430) restrict readonly buffer living_before {
    uint before_word[];
};

uniform bool has_gaps; // whether any particle has been removed

uint row_of(uint id) {
    uint n = id - 1u;
    if (!has_gaps) {
        return n;
    }
    return before_word[n / 32u] + uint(bitCount(living[n / 32u] & ((1u << (n % 32u)) - 1u)));
}

// Begins a pass over a range of rows, which `row` counts from the first. No particle that is stored
// before first_particle is in the range.
uniform uint first_particle, first_row, row_count;
#define OWN_ROW(i, r, row)                                                                         \
    OWN_INDEX(i, first_particle + thread_index(), particle_count)                                  \
    Record r = load_record(i);                                                                     \
    OWN_INDEX(row, row_of(get_id(r)) - first_row, row_count)
