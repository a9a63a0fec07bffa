// A material's max_speed. What it takes is counted, by each work group first.
#include "mpm/tally.glsl"
#include "sim/material.glsl"

#ifndef LANES_vary0_max_speed
#define get_vary0_max_speed(r) 0u
#endif

const uint CAP_SET = PENDING_SETS - 1u;
shared uint caps_in_group;

// The share of a velocity that the cap leaves.
float share_under_cap(Record r, uint material, vecd velocity) {
    float most = own_or(get_vary0_max_speed(r), materials[material].max_speed);
    return length(velocity) > most ? most / length(velocity) : 1.0;
}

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
