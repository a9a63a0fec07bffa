// The impulses that g2p2g.comp records for the ledger. Each work group sums its own first.
#include "scene/force.glsl"
#include "solvers/mpm/shared.h"

// The set for forces is left out if only kernels need one, since shared memory limits the groups.
#define OWN_SETS                                                                                   \
    (FORCE_COUNT + SURFACE_TENSION + SPEED_CAPS > 0 ? 1 + SURFACE_TENSION + SPEED_CAPS             \
                                                    : 1 - KERNELS_PUSH)
#define PENDING_BINS IMPULSE_BINS
#define PENDING_SETS uint(OWN_SETS + KERNELS_PUSH)
#include "world/tally.glsl"

const uint FORCE_SET = 0u, SURFACE_SET = 1u, CAP_SET = uint(SURFACE_TENSION + SPEED_CAPS);
const uint KERNEL_SET = PENDING_SETS - 1u;
shared uint caps_in_group;

void clear_tallies() {
#if FORCE_COUNT > 0
    clear_pending(FORCE_SET);
#endif
#if KERNELS_PUSH
    clear_pending(KERNEL_SET);
#endif
#if SURFACE_TENSION
    clear_pending(SURFACE_SET);
#endif
#if SPEED_CAPS
    clear_pending(CAP_SET);
    caps_in_group = 0u;
#endif
}

void flush_tallies() {
#if FORCE_COUNT > 0
    tally_pending(FORCE_SET, FROM_FORCES);
#endif
#if KERNELS_PUSH
    tally_pending(KERNEL_SET, KERNEL_TALLY);
#endif
#if SURFACE_TENSION
    tally_pending(SURFACE_SET, FROM_SURFACES);
#endif
#if SPEED_CAPS
    if (caps_in_group > 0u) {
        tally_pending(CAP_SET, FROM_CAPS);
        if (gl_LocalInvocationIndex == 0u) {
            atomicAdd(status.speed_caps, caps_in_group);
        }
    }
#endif
}
