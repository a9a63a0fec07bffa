// Ends a coupling interval: replaces each cell's drag by the share of it that the pressure bore.
// That is all the weight of a haze in a closed room, and none of it in open air.
layout(local_size_x = 128) in;

#include "physics/air/work.glsl"

void main() {
    OWN_CELL(i, cell)
    for (int axis = 0; axis < DIM && is_in_air(cell); axis++) {
        uint above = index_above(cell, axis);
        float gain = 0.5 * (AIR(axis, i) - WORK(ADVECTING + axis, i)) +
                     0.5 * (AIR(axis, above) - WORK(ADVECTING + axis, above));
        float push = seconds * AIR(DRAG + axis, i);
        AIR(BORNE + axis, i) = abs(push) > 1e-30 ? clamp(1.0 - gain / push, 0.0, 1.0) : 0.0;
    }
}
