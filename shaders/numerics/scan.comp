// One level of an exclusive prefix sum. Each thread owns a run of values. It first gives the
// run's total and, once the totals have been scanned, rewrites the run.
#include "numerics/dispatch.glsl"
#include "numerics/shared.h"

layout(local_size_x = 64) in;

layout(std430) restrict buffer scanned {
    Scalar values[];
};
layout(std430) restrict buffer run_totals {
    Scalar totals[];
};

uniform uint count;
uniform bool rewriting;

void main() {
    OWN_ITEM(run, (count + SCAN_RUN - 1u) / SCAN_RUN)
    Scalar sum = rewriting && run > 0u ? totals[run] : Scalar(0);
    for (uint i = run * SCAN_RUN; i < min((run + 1u) * SCAN_RUN, count); i++) {
        Scalar value = values[i];
        if (rewriting) {
            values[i] = sum;
        }
        sum += value;
    }
    if (!rewriting) {
        totals[run] = sum;
    }
}
