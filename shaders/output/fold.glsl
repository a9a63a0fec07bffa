// Combines the values that `measure_particle` gives the chosen particles. Each work group takes a
// run of rows in a fixed order, so the result does not depend on where the particles are stored.
#include "output/shared.h"

layout(local_size_x = FOLD_GROUP) in;

layout(std430) restrict readonly buffer particle_of_row {
    uint particle_of[];
};
layout(std430) restrict writeonly buffer group_results {
    double results[];
};

uniform uint rows_per_thread;
uniform double neutral; // what is left of no rows
uniform int folding;    // 0 for the sum, -1 for the least and 1 for the greatest

shared double thread_results[WIDTH * FOLD_GROUP];

// The first column counts the particles. A NaN propagates.
double fold(int column, double a, double b) {
    bool adds = !bool(FOLDS_EXTREMES) || column == 0 || folding == 0 || isnan(a) || isnan(b);
    return adds ? a + b : folding < 0 ? min(a, b) : max(a, b);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint row = gl_WorkGroupID.x * rows_per_thread * uint(FOLD_GROUP) + thread;
    uint end = min(row + rows_per_thread * uint(FOLD_GROUP), particle_count);
    double own[WIDTH];
    for (int k = 0; k < WIDTH; k++) {
        own[k] = k == 0 ? 0.0lf : neutral;
    }
    while (row < end) {
        uint i = particle_of[row];
        if (i != NOT_CHOSEN) {
            put_value(0, 1.0);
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
        double result = thread_results[thread];
        for (uint other = 1u; other < uint(FOLD_GROUP); other++) {
            result = fold(int(thread), result, thread_results[other * uint(WIDTH) + thread]);
        }
        results[gl_WorkGroupID.x * uint(WIDTH) + thread] = result;
    }
}
