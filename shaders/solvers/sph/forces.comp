// Applies pressure and viscosity. If no shift is to follow, it also FINISHES the substep.
layout(local_size_x = 128) in;

#define RESIDENT_GROUPS 6
#include "gpu/registers.glsl"

#define WITH_PRESSURE 1
#include "solvers/common/finish.glsl"
#include "solvers/common/pairs.glsl"

void main() {
    reserve_registers();
    OWN_POINT(i)
#if FINISHES
    finish(i, pair_forces(i));
#else
    store_solved(i, pair_forces(i));
#endif
}
