// The ledger's sums. They are integers, so that they repeat to the bit.
#include "numerics/wide.glsl"
#include "world/status.glsl"

uniform float tally_scale; // units per mass count at 1 m/s

const int MASS_COMPONENT = 3;

void tally_parts(uint source, int component, ivec2 parts) {
    uint bin = (group_index() + gl_LocalInvocationIndex) % TALLY_BINS;
    uint at = (source * 4u + uint(component)) * TALLY_BINS + bin;
    ADD_WIDE(status.tallies[at], wide_of(parts))
}

// A mass is in counts, and a momentum in counts times m/s.
void tally_mass(uint source, float mass) {
    tally_parts(source, MASS_COMPONENT, split_units(MASS_UNITS * mass));
}

void tally_momentum(uint source, vecd momentum) {
    for (int axis = 0; axis < DIM; axis++) {
        tally_parts(source, axis, split_units(tally_scale * momentum[axis]));
    }
}

// A source to which every thread adds is first summed within the work group, in one of PENDING_SETS
// sets of PENDING_BINS bins. Put barriers between clear_pending, add_pending and tally_pending.
#ifdef PENDING_BINS
const uint PENDING = uint(DIM * PENDING_BINS);
shared int pending_high[PENDING_SETS * PENDING], pending_low[PENDING_SETS * PENDING];

void clear_pending(uint set) {
    for (uint n = gl_LocalInvocationIndex; n < PENDING; n += gl_WorkGroupSize.x) {
        pending_high[set * PENDING + n] = 0;
        pending_low[set * PENDING + n] = 0;
    }
}

void add_pending(uint set, vecd momentum, uint spread) {
    for (int axis = 0; axis < DIM; axis++) {
        uint n = set * PENDING + uint(axis * PENDING_BINS) + spread % uint(PENDING_BINS);
        ivec2 parts = split_units(tally_scale * momentum[axis]);
        atomicAdd(pending_low[n], parts.y);
        if (parts.x != 0) {
            atomicAdd(pending_high[n], parts.x);
        }
    }
}

void tally_pending(uint set, uint source) {
    for (uint n = gl_LocalInvocationIndex; n < PENDING; n += gl_WorkGroupSize.x) {
        ivec2 parts = ivec2(pending_high[set * PENDING + n], pending_low[set * PENDING + n]);
        tally_parts(source, int(n) / PENDING_BINS, parts);
    }
}
#endif
