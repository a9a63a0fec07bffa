#include "api/runtime.h"

/* Each name stands for a `const system_class <name>_system`. The systems act in this order, and
 * each may use the systems before it. */
#define EACH_SYSTEM(X)                                                                             \
    X(regions)                                                                                     \
    X(materials)                                                                                   \
    X(bodies)                                                                                      \
    X(forces)                                                                                      \
    X(winds)                                                                                       \
    X(emitters)                                                                                    \
    X(kernels)                                                                                     \
    X(colliders)                                                                                   \
    X(sinks)                                                                                       \
    X(heat)                                                                                        \
    X(fracture)                                                                                    \
    X(air)                                                                                         \
    X(magnetism)                                                                                   \
    X(nets)                                                                                        \
    X(mpm_sph)                                                                                     \
    X(probes)

#define DECLARE(name) extern const system_class name##_system;
EACH_SYSTEM(DECLARE)

#define LIST(name) &name##_system,
const system_class *const all_systems[] = {EACH_SYSTEM(LIST) NULL};

_Static_assert(COUNT_OF(all_systems) <= MAX_SYSTEMS, "raise MAX_SYSTEMS");

/* In the order of the names in world/ability.c. */
extern const solver_class mpm_class, sph_class, pbf_class, incompressible_class;
const solver_class *const all_solvers[] = {&mpm_class, &sph_class, &pbf_class,
                                           &incompressible_class};
