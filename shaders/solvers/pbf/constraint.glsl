// The density constraint, cover - 1 <= 0 (Macklin and Mueller 2013). A particle's point starts
// where its old velocity takes it, and SHIFT is how far it has been moved from there.
#include "solvers/common/cover.glsl"

const int SHIFT = EXTRA; // w is 1 once it has been limited

// Two particles that each move this far come within the kernel from no further than the lists
// reach.
uniform float most_shift;

Hidden hidden_after_shift(uint i) {
    vecd moved = cells_per_speed * vecd(GIVEN(DRIFT, i)) + vecd(GIVEN(SHIFT, i));
    return hidden_by_solids(i, moved, cells_per_speed);
}
