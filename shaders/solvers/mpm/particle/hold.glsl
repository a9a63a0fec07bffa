// The place at which a particle keeps its weights while the grid is held. The column `held_at` has
// each coordinate modulo a quarter of a cell, and the particle's position gives the rest.
#include "solvers/mpm/step.glsl"
#include "world/spline.glsl"

const int HELD_BITS = 32 / DIM, HELD_RANGE = FRACTION_BITS - 2, HELD_SHIFT = HELD_RANGE - HELD_BITS;

const int MAX_HELD_LAG = ONE_CELL / 16; // from that place; a sort leaves room for it in the tile
const float MAX_HELD_TRAVEL = 0.1;      // in cells per substep

uint held_word(ivecd offset) {
    uvec3 axes =
        uvec3(widen(offset + (1 << HELD_SHIFT - 1)) >> HELD_SHIFT) & (1u << HELD_BITS) - 1u;
    return axes.x | axes.y << HELD_BITS | (DIM == 3 ? axes.z << 20 : 0u);
}

// `offset` is the particle's, from any node, and the result is from the same node.
ivecd held_offset(uint word, ivecd offset) {
    ivecd axes = ivecd(uvec3(word) >> uvec3(0, HELD_BITS, 20));
    return offset + bitfieldExtract((axes << HELD_SHIFT) - offset, 0, HELD_RANGE);
}

Support support_of(Record r, ivecd offset) {
    return support_at(is_held ? held_offset(get_held_at(r), offset) : offset);
}

// From the place of the weights to the particle, in cells.
vecd lag_behind(ivecd offset, ivecd weighed) {
    return vecd(offset - weighed) / float(ONE_CELL);
}
