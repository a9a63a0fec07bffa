// Builds the tables of particles/rows.glsl: sets each living id's bit, and counts each word's bits.
#include "generated/layout.glsl"
#include "numerics/dispatch.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict buffer living_ids {
    uint living[];
};
layout(std430) restrict buffer living_before {
    uint in_word[];
};

void main() {
    uint i = thread_index();
    if (i < particle_count) {
        uint n = get_id(load_record(i)) - 1u;
        atomicOr(living[n / 32u], 1u << (n % 32u));
        atomicAdd(in_word[n / 32u], 1u);
    }
}
