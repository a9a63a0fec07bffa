/* MPM beside SPH, for a simulation of `mpm` in which a liquid or a gas has chosen `sph`. */
#pragma once

#include "world/solver.h"

/* Wraps the world's MPM solver if a material has chosen SPH. Otherwise, or if that has been done
 * already, it does nothing. */
mpmrt_status mpm_sph_attach(world *world);

/* Until api/objects.c lists mpm_class and calls mpm_sph_attach. */
extern const solver_class mixed_class;
