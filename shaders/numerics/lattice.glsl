// Steps and corners on a lattice of cells.
#include "lib/dimension.glsl"

ivecd unit_along(int axis) {
    return ivecd(equal(ivec3(axis), ivec3(0, 1, 2)));
}

// The offset of one of a cell's corners, which has a bit for each axis.
ivecd corner_offset(int corner) {
    return ivecd(ivec3(corner, corner >> 1, corner >> 2) & 1);
}

#define EACH_CORNER(corner) for (int corner = 0; corner < 1 << DIM; corner++)

// A corner's weight in multilinear interpolation, within the cell of a unit lattice that holds x.
float corner_weight(vecd x, int corner) {
    vec3 weights = 1.0 - widen(abs(fract(x) - vecd(corner_offset(corner))));
    return weights.x * weights.y * weights.z;
}
