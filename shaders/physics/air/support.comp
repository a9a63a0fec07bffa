// Ends a turn: in place of its drag, each cell notes the share of that drag that has not moved it.
// In a closed room the pressure bears all the weight of a haze, and in open air none.
layout(local_size_x = 128) in;

#include "physics/air/work.glsl"

void main() {
    OWN_CELL(i, cell)
    for (int axis = 0; axis < DIM && is_in_air(cell); axis++) {
        uint above = index_above(cell, axis);
        float gain = 0.5 * (AIR(axis, i) - WORK(CARRIER + axis, i)) +
                     0.5 * (AIR(axis, above) - WORK(CARRIER + axis, above));
        float push = seconds * AIR(DRAG + axis, i);
        AIR(BORNE + axis, i) = abs(push) > 1e-30 ? clamp(1.0 - gain / push, 0.0, 1.0) : 0.0;
    }
}
