// Combines the values that `measure_particle` gives the chosen particles. Each work group takes a
// run of rows in a fixed order, so the result does not depend on where the particles are stored.
//
// The includer defines the type Value, the WIDTH values `measured`, and the functions `neutral_in`,
// `fold` and `as_result`. Its first column counts the particles.
#include "output/shared.h"

layout(local_size_x = FOLD_GROUP) in;

layout(std430) restrict readonly buffer particle_of_row {
    uint particle_of[];
};
layout(std430) restrict writeonly buffer group_results {
    Binary64 results[];
};

uniform uint rows_per_thread;

shared Value thread_results[WIDTH * FOLD_GROUP];

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint row = gl_WorkGroupID.x * rows_per_thread * uint(FOLD_GROUP) + thread;
    uint end = min(row + rows_per_thread * uint(FOLD_GROUP), particle_count);
    Value own[WIDTH];
    for (int k = 0; k < WIDTH; k++) {
        own[k] = neutral_in(k);
    }
    while (row < end) {
        uint i = particle_of[row];
        if (i != NOT_CHOSEN) {
            measure_particle(load_record(i));
            for (int k = 0; k < WIDTH; k++) {
                own[k] = fold(k, own[k], measured[k]);
            }
        }
        row += uint(FOLD_GROUP);
    }
    for (int k = 0; k < WIDTH; k++) {
        thread_results[thread * uint(WIDTH) + uint(k)] = own[k];
    }
    barrier();
    if (thread < uint(WIDTH)) {
        Value result = thread_results[thread];
        for (uint other = 1u; other < uint(FOLD_GROUP); other++) {
            result = fold(int(thread), result, thread_results[other * uint(WIDTH) + thread]);
        }
        results[gl_WorkGroupID.x * uint(WIDTH) + thread] = as_result(result);
    }
}
