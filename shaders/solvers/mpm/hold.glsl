// The place at which a particle keeps its weights while the grid is held (solvers/mpm/hold.h). The
// column `held_at` has each coordinate modulo a quarter of a cell, and the position gives the rest.
#include "world/position.glsl"

uniform bool is_held; // in the substep that is scattered

const int HELD_BITS = 32 / DIM, HELD_RANGE = FRACTION_BITS - 2, HELD_SHIFT = HELD_RANGE - HELD_BITS;

// How far a particle may be from that place, for which a sort leaves room in a tile; and how many
// cells it may cross in a substep of a hold.
const int MOST_HELD_LAG = ONE_CELL / 16;
const float MOST_HELD_TRAVEL = 0.1;

uint held_word(ivecd offset) {
    uvec3 parts =
        uvec3(widen(offset + (1 << HELD_SHIFT - 1)) >> HELD_SHIFT) & (1u << HELD_BITS) - 1u;
    return parts.x | parts.y << HELD_BITS | (DIM == 3 ? parts.z << 20 : 0u);
}

// For a particle at `offset` from any node.
ivecd held_offset(uint word, ivecd offset) {
    ivecd parts = ivecd(uvec3(word) >> uvec3(0, HELD_BITS, 20));
    return offset + bitfieldExtract((parts << HELD_SHIFT) - offset, 0, HELD_RANGE);
}

// From that place to the particle, in cells.
vecd lag_behind(ivecd offset, ivecd weighed) {
    return vecd(offset - weighed) / float(ONE_CELL);
}
