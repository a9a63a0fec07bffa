// The levels of the multigrid. Each joins two cells of the last along each axis.
#include "numerics/poisson.glsl"
#include "numerics/poisson_shared.h"

uniform ivec4 levels[POISSON_LEVELS]; // the size, and in w the index of its first cell
uniform int last_level;

uint count_in(int n) {
    return uint(levels[n].x * levels[n].y * levels[n].z);
}

uint index_in(int n, ivecd cell) {
    return uint(levels[n].w) + flatten(cell, ivecd(levels[n]));
}
