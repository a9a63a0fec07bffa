// The vector operations of conjugate gradients, with RIGHT as the residual. Each work group leaves
// its part of a dot product, and a later stage adds the parts in a fixed order.
#include "numerics/dispatch.glsl"
#include "numerics/poisson.glsl"
#include "numerics/shared.h"

layout(local_size_x = CG_GROUP) in;

// The CG_SUMS sums: |r|^2, p.Ap, and r.z of an even and of an odd iteration.
const uint RESIDUAL = 0u, CURVATURE = 1u, SLOPES = 2u;

layout(std430) restrict buffer sum_parts {
    vec2 parts[]; // a sum, and the greatest magnitude
};

uniform int stage;
uniform bool resumes;
uniform uint iteration;

shared vec2 terms[CG_GROUP], totals[16];

// Adds x. Adds y too if `adds`, and otherwise keeps its maximum.
vec2 combine(vec2 a, vec2 b, bool adds) {
    return adds ? a + b : vec2(a.x + b.x, max(a.y, b.y));
}

vec2 reduce_in_group(vec2 term, bool adds) {
    uint thread = gl_LocalInvocationIndex;
    terms[thread] = term;
    barrier();
    vec2 total = vec2(0.0);
    if (thread < 16u) {
        for (uint k = thread; k < CG_GROUP; k += 16u) {
            total = combine(total, terms[k], adds);
        }
        totals[thread] = total;
    }
    barrier();
    total = vec2(0.0);
    for (uint k = 0u; k < 16u; k++) {
        total = combine(total, totals[k], adds);
    }
    return total;
}

float own_part(uint sum) {
    uint thread = gl_LocalInvocationIndex;
    return thread < gl_NumWorkGroups.x ? parts[CG_GROUP * sum + thread].x : 0.0;
}

void main() {
    uint slope = SLOPES + iteration % 2u;
    float ratio = 0.0;
    if (stage == CG_STEP || (stage == CG_NEW_DIRECTION && iteration > 0u)) {
        uint below = stage == CG_STEP ? CURVATURE : slope ^ 1u;
        vec2 sums = reduce_in_group(vec2(own_part(slope), own_part(below)), true);
        ratio = sums.y > 0.0 ? sums.x / sums.y : 0.0;
    }
    vec2 term = vec2(0.0);
    for (uint i = thread_index(); i < cell_count; i += CG_GROUP * gl_NumWorkGroups.x) {
        if (stage == CG_DOT_RZ) {
            term.x += PLANE(RIGHT, i) * PLANE(ESTIMATE, i);
        } else if (stage == CG_DOT_PAP) {
            term.x += PLANE(DIRECTION, i) * PLANE(PRODUCT, i);
        } else if (stage == CG_NEW_DIRECTION) {
            float kept = iteration > 0u ? ratio * PLANE(DIRECTION, i) : 0.0;
            PLANE(DIRECTION, i) = PLANE(ESTIMATE, i) + kept;
        } else {
            float left = PLANE(RIGHT, i) - (stage == CG_STEP ? ratio * PLANE(PRODUCT, i) : 0.0);
            if (stage == CG_STEP) {
                solution[i] += double(ratio) * double(PLANE(DIRECTION, i));
            } else if (!resumes) {
                solution[i] = 0.0lf;
            }
            PLANE(RIGHT, i) = left;
            term = combine(term, vec2(left * left, abs(left)), false);
        }
    }
    if (stage != CG_NEW_DIRECTION) {
        uint sum = stage == CG_DOT_RZ ? slope : stage == CG_DOT_PAP ? CURVATURE : RESIDUAL;
        term = reduce_in_group(term, false);
        if (gl_LocalInvocationIndex == 0u) {
            parts[CG_GROUP * sum + gl_WorkGroupID.x] = term;
        }
    }
}
