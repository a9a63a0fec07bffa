// Builds the tables of particles/rows.glsl: sets each living id's bit, and counts each word's bits.
#include "generated/layout.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict buffer living_ids {
    uint living[];
};
layout(std430) restrict buffer living_before {
    uint in_word[];
};

void main() {
    OWN_RECORD(i, r)
    uint n = get_id(r) - 1u;
    atomicOr(living[n / 32u], 1u << (n % 32u));
    atomicAdd(in_word[n / 32u], 1u);
}
