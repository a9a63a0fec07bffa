// A material's max_speed. What it takes is counted, by each work group first.
#include "constitutive/material.glsl"
#include "world/tally.glsl"

const uint CAP_SET = PENDING_SETS - 1u;
shared uint caps_in_group;

void clear_caps() {
    clear_pending(CAP_SET);
    caps_in_group = 0u;
}

// In mass counts.
void count_cap(vecd momentum, uint spread) {
    add_pending(CAP_SET, momentum, spread);
    atomicAdd(caps_in_group, 1u);
}

void tally_caps() {
    if (caps_in_group > 0u) {
        tally_pending(CAP_SET, FROM_CAPS);
        if (gl_LocalInvocationIndex == 0u) {
            atomicAdd(status.speed_caps, caps_in_group);
        }
    }
}
