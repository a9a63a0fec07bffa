// Marks the knots that may touch another before the next sort.
layout(local_size_x = 64) in;

#include "physics/nets/search.glsl"

void main() {
    OWN_KNOT(i)
    bool may_touch = false;
    EACH_KNOT_NEAR(vecd(motions[i].high)) {
        uint k = NEAR_KNOT;
        may_touch = may_touch || length(knot_offset(i, k)) < 1.25 * clearance_of(i, k);
    }
    knots[i].may_touch = may_touch;
}
