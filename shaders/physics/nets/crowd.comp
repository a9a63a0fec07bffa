// Marks the knots that may touch another before the next sort.
layout(local_size_x = 64) in;

#include "physics/nets/neighbours.glsl"

void main() {
    OWN_KNOT(i)
    bool is_crowded = false;
    EACH_KNOT_NEAR(vecd(motions[i].high)) {
        uint k = NEAR_KNOT;
        is_crowded = is_crowded || length(between(i, k)) < 1.25 * clearance_of(i, k);
    }
    knots[i].is_crowded = is_crowded;
}
