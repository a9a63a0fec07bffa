// Ends a substep with what a method has left in the work lanes.
layout(local_size_x = 128) in;

#include "solvers/common/finish.glsl"

void main() {
    OWN_POINT(i)
    finish(i, load_solved(i));
}
