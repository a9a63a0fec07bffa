// A particle's row: its place among the living particles, in the order of their ids.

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
