#include "api/systems.h"

/* Each has a `const system_class <name>_system`. They act in this order, and each may use those
 * before it. */
#define EACH_SYSTEM(X)                                                                             \
    X(regions)                                                                                     \
    X(materials)                                                                                   \
    X(bodies)                                                                                      \
    X(forces)                                                                                      \
    X(emitters)                                                                                    \
    X(kernels)                                                                                     \
    X(colliders)                                                                                   \
    X(sinks)                                                                                       \
    X(heat)                                                                                        \
    X(fracture)                                                                                    \
    X(air)                                                                                         \
    X(magnetism)                                                                                   \
    X(nets)                                                                                        \
    X(mpm_sph)

#define DECLARE(name) extern const system_class name##_system;
EACH_SYSTEM(DECLARE)

#define LIST(name) &name##_system,
const system_class *const all_systems[] = {EACH_SYSTEM(LIST) NULL};

_Static_assert(COUNT_OF(all_systems) <= MAX_SYSTEMS, "raise MAX_SYSTEMS");
