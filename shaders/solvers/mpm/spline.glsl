// The spline within a tile.
#include "world/spline.glsl"

// A tile is 2 blocks a side. A particle's home is the tile that it sits in the middle of, and it
// may drift by TILE_SLACK either way before its support leaves that tile.
const int TILE = 2 * BLOCK;
const int TILE_SLACK = (TILE - BLOCK - SUPPORT + 1) * ONE_CELL / 2;
