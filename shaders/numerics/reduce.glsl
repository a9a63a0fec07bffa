// Pools a work group's terms of one wide sum, since atomics on one address take turns. Include it
// after the group's size, which must be a multiple of 16.
#include "numerics/wide.glsl"

#if !SOFTWARE
shared uvec2 pooled_terms[gl_WorkGroupSize.x];

// Adds up every `stride`th term before `end`.
uvec2 sum_of_pooled(uint first, uint stride, uint end) {
    uvec2 sum = uvec2(0u);
    for (uint k = first; k < end; k += stride) {
        sum = wide_sum(sum, pooled_terms[k]);
    }
    return sum;
}
#endif

// What the thread should give to ADD_WIDE in place of its term. The whole group must call it.
uvec2 pooled(uvec2 term) {
#if SOFTWARE
    return term;
#else
    uint thread = gl_LocalInvocationIndex;
    barrier();
    pooled_terms[thread] = term;
    barrier();
    if (thread < 16u) {
        pooled_terms[thread] = sum_of_pooled(thread, 16u, gl_WorkGroupSize.x);
    }
    barrier();
    return thread == 0u ? sum_of_pooled(0u, 1u, 16u) : uvec2(0u);
#endif
}
