// Sums of forces, to which the whole of a work group must add together.
#include "numerics/reduce.glsl"
#include "physics/magnetism/box.glsl"

#define ADD_TO_SUM(sum, term) ADD_WIDE(sum, pooled(wide_of(FIELD_SUM_UNITS *(term))))

void add_to_net_force(vecd force) {
    for (int axis = 0; axis < DIM; axis++) {
        ADD_TO_SUM(totals.net_force[axis], force[axis])
    }
}
