// An exclusive prefix sum, in a fixed order. Each thread owns a run of values. If there are several
// work groups, a first dispatch gives each group's total, and a second is `rewriting`.
#include "numerics/dispatch.glsl"
#include "numerics/shared.h"

layout(local_size_x = SCAN_GROUP) in;

layout(std430) restrict buffer scanned {
    Scalar values[];
};
layout(std430) restrict buffer group_totals {
    Scalar totals[];
};

uniform uint count, run_length;
uniform bool rewriting;

const uint ROW = 16u, ROWS = uint(SCAN_GROUP) / ROW; // the threads are summed by rows

shared Scalar of_thread[SCAN_GROUP], earlier_of_thread[SCAN_GROUP];
shared Scalar of_row[ROWS], earlier_of_row[ROWS];

// Returns the sum of the `own` of the threads before this one, and of every thread's `earlier`.
Scalar sum_before(Scalar own, Scalar earlier) {
    uint thread = gl_LocalInvocationIndex;
    of_thread[thread] = own;
    earlier_of_thread[thread] = earlier;
    barrier();
    if (thread < ROWS) {
        Scalar sum = Scalar(0), earlier_sum = Scalar(0);
        for (uint k = thread * ROW; k < (thread + 1u) * ROW; k++) {
            Scalar value = of_thread[k];
            of_thread[k] = sum;
            sum += value;
            earlier_sum += earlier_of_thread[k];
        }
        of_row[thread] = sum;
        earlier_of_row[thread] = earlier_sum;
    }
    barrier();
    if (thread == 0u) {
        Scalar sum = Scalar(0);
        for (uint row = 0u; row < ROWS; row++) {
            sum += earlier_of_row[row];
        }
        for (uint row = 0u; row < ROWS; row++) {
            Scalar value = of_row[row];
            of_row[row] = sum;
            sum += value;
        }
    }
    barrier();
    return of_row[thread / ROW] + of_thread[thread];
}

void main() {
    uint group = group_index(), thread = gl_LocalInvocationIndex;
    uint first = thread_index() * run_length, end = min(first + run_length, count);
    bool has_values = group * uint(SCAN_GROUP) * run_length < count;
    Scalar own = Scalar(0), earlier = Scalar(0);
    for (uint i = first; i < end; i++) {
        own += values[i];
    }
    for (uint k = thread; rewriting && has_values && k < group; k += uint(SCAN_GROUP)) {
        earlier += totals[k];
    }
    Scalar sum = sum_before(own, earlier);
    if (!rewriting && has_values && thread == uint(SCAN_GROUP) - 1u) {
        totals[group] = sum + own;
    }
    for (uint i = first; rewriting && i < end; i++) {
        Scalar value = values[i];
        values[i] = sum;
        sum += value;
    }
}
