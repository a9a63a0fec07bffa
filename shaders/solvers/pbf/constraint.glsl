// The density constraint, fill - 1 <= 0 (Macklin and Mueller 2013). A particle's point starts
// where its old velocity takes it, and SHIFT is how far it has been moved from there.
#include "solvers/common/neighbourhood.glsl"

const int SHIFT = EXTRA; // w is 1 once most_shift has limited it

// Half the lists' margin over the kernel, so that no unlisted particle can come within reach.
uniform float most_shift;

Hidden hidden_after_shift(uint i) {
    vecd moved = cells_per_speed * vecd(READ(DRIFT, i)) + vecd(READ(SHIFT, i));
    return hidden_by_solids(i, moved, cells_per_speed);
}
