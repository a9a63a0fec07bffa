// Hashes each particle four ways and adds the results, so that their order does not matter.
#include "lib/hash.glsl"
#include "numerics/dispatch.glsl"
#include "world/position.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict buffer outcome {
    uint sums[4];
};

shared uint group_sums[4];

// A zero word leaves no trace, so a column that is not in use is the same as none.
uint hash_record(Record r, uint seed) {
    uint hash = scramble(seed);
    uint salt = 0u;
#define HASH_LANE(lane, bit)                                                                       \
    for (int k = 0; k < 4; k++) {                                                                  \
        salt += 0x9e3779b9u;                                                                       \
        hash = r.lane[k] == 0u ? hash : scramble((hash + salt) ^ r.lane[k]);                       \
    }
    EACH_LANE(HASH_LANE)
    return hash;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < 4u) {
        group_sums[thread] = 0u;
    }
    barrier();
    if (thread_index() < particle_count) {
        Record r = load_record(thread_index());
        set_place(r, place_of(r)); // the anchor depends on when the last sort was
#define CLEAR_COLUMN(name, type, is_stiff) set_##name(r, type(0));
        EACH_UNHASHED(CLEAR_COLUMN)
        for (uint k = 0u; k < 4u; k++) {
            atomicAdd(group_sums[k], hash_record(r, k + 1u));
        }
    }
    barrier();
    if (thread < 4u) {
        atomicAdd(sums[thread], group_sums[thread]);
    }
}
