// A tile's sums as solvers/mpm/batch.glsl keeps them: two to a double, since llvmpipe loads one in
// little more than the time of an int, and takes its bits as they are.
#include "solvers/mpm/tile.glsl"

const int PAIRS = (PLANES + 1) / 2;
shared double tile_pairs[PAIRS * PLANE];
shared uint tile_reach; // TILE bits for each axis: the planes of nodes that have sums

uint reach_bits(ivec3 point) {
    return 1u << point.x | 1u << TILE + point.y | 1u << 2 * TILE + point.z;
}

bool is_reached(ivecd point) {
    return (reach_bits(point) & ~tile_reach) == 0u;
}

void clear_in_tile(uint at) {
    for (int pair = 0; pair < PAIRS; pair++) {
        tile_pairs[pair * PLANE + at] = 0.0LF;
    }
}

int[PLANES] sums_in_tile(int at) {
    int found[PLANES];
    for (int pair = 0; pair < PAIRS; pair++) {
        ivec2 both = ivec2(unpackDouble2x32(tile_pairs[pair * PLANE + at]));
        found[min(2 * pair + 1, PLANES - 1)] = both.y;
        found[2 * pair] = both.x;
    }
    return found;
}

// No two threads may give the same place at once.
void add_pair_to_tile(int pair, int at, ivec2 amounts) {
    at += pair * PLANE;
    tile_pairs[at] = packDouble2x32(unpackDouble2x32(tile_pairs[at]) + uvec2(amounts));
}
