// Ends a substep with what a method has left in the work lanes.
layout(local_size_x = 128) in;

#define RESIDENT_GROUPS 6
#include "gpu/registers.glsl"

#include "solvers/common/finish.glsl"

void main() {
    reserve_registers();
    OWN_POINT(i)
    finish(i, load_solved(i));
}
