// Smooths pressure over the kernel: one run deposits it on the grid by volume, and the next reads
// it back. Single particles scatter widely about the true value.
layout(local_size_x = 256) in;

#include "numerics/dispatch.glsl"
#include "particles/fields.glsl"
#include "solvers/mpm/contact/sides.glsl"

layout(std430) restrict writeonly buffer solver_values {
    float smoothed[];
};

uniform bool depositing;
uniform float share_scale;  // counts per full cell
uniform float top_pressure; // the greatest magnitude, and above 0

void smooth_particle(uint job, uint i) {
    Record r = load_record(i);
    Fields p = unpack(r);
    Support s = support_at(offset_from(ivecd(jobs[job].origin), get_position(r)));
    vec2 mean = vec2(0.0);
    EACH_OF_SUPPORT(k) {
        SupportNode each = support_node(job, s, k);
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
    uint job = group_index();
    uint count = job < job_count ? jobs[job].count : 0u;
    for (uint i = gl_LocalInvocationIndex; i < count; i += gl_WorkGroupSize.x) {
        smooth_particle(job, jobs[job].first + i);
    }
}
