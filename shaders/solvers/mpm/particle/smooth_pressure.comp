// Smooths pressure over the kernel: one run deposits it on the grid by volume, and the next reads
// it back. Single particles scatter widely about the true value.
layout(local_size_x = 256) in;

#include "numerics/dispatch.glsl"
#include "particles/fields.glsl"
#include "solvers/mpm/tile/support.glsl"

layout(std430) restrict writeonly buffer solver_values {
    float smoothed[];
};

uniform bool depositing;
uniform float share_scale;  // counts per full cell
uniform float top_pressure; // the greatest magnitude, and above 0

void smooth_particle(uint i) {
    Record r = load_record(i);
    Fields p = unpack(r);
    Support s = support_at(offset_from(tile_origin, get_position(r)));
    vec2 mean = vec2(0.0);
    EACH_OF_SUPPORT(k) {
        SupportNode each = support_node(s, NO_FAR_NODES, k);
        uint at = sum_index(each.node.slot, 0, each.node.place);
        if (depositing) {
            float volume = roundEven(each.weight * p.share * share_scale);
            atomicAdd(sums[at], int(volume));
            atomicAdd(sums[at + BLOCK_NODES], int(roundEven(volume * (p.pressure / top_pressure))));
        } else if (sums[at] > 0) {
            mean += each.weight * vec2(float(sums[at + BLOCK_NODES]) / float(sums[at]), 1.0);
        }
    }
    smoothed[i] = mean.y > 0.0 ? top_pressure * mean.x / mean.y : p.pressure;
}

void main() {
    OWN_GROUP(job, job_count)
    open_tile(job);
    for (uint i = gl_LocalInvocationIndex; i < jobs[job].count; i += gl_WorkGroupSize.x) {
        smooth_particle(jobs[job].first + i);
    }
}
