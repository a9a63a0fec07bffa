// Gives the values of the particles that have certain ids. PUT_VALUES measures the Fields `f`.
#include "output/values.glsl"

layout(local_size_x = 256) in;

// A hash table with linear probing, so that nearly every thread ends after one load. An entry is
// an id, or 0 for none, and the number of its result.
layout(std430) restrict readonly buffer sample_table {
    uvec2 wanted[];
};
layout(std430) restrict writeonly buffer sample_sums {
    Binary64 results[]; // WIDTH for each id, of which the last is 1 if the particle exists
};

uniform uint hash_mask;

void main() {
    OWN_ITEM(i, particle_count)
    uint id = get_id(load_record(i)), slot = id & hash_mask;
    uvec2 entry = wanted[slot];
    while (entry.x != 0u && entry.x != id) {
        entry = wanted[++slot & hash_mask];
    }
    if (entry.x == 0u) {
        return;
    }
    Fields f = unpack(load_record(i));
    PUT_VALUES
    put_value(WIDTH - 1, 1.0);
    for (int k = 0; k < WIDTH; k++) {
        results[entry.y * uint(WIDTH) + uint(k)] = measured[k];
    }
}
