// Steps on a lattice of cells.
#include "lib/dimension.glsl"

ivecd unit_along(int axis) {
    return ivecd(equal(ivec3(axis), ivec3(0, 1, 2)));
}

// The offset of one of a cell's corners, which has a bit for each axis.
ivecd corner_offset(int corner) {
    return ivecd(ivec3(corner, corner >> 1, corner >> 2) & 1);
}

#define EACH_CORNER(corner) for (int corner = 0; corner < 1 << DIM; corner++)
