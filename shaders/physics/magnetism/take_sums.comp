// Converts each cell's fixed-point sums to floats, and zeroes them for the next scatter.
layout(local_size_x = 256) in;

#include "physics/magnetism/box.glsl"

void main() {
    OWN_CELL(i, cell)
    for (int plane = 0; plane < SUMMED; plane++) {
        CELL(plane, i) = float_of(SUM(plane, i)) / FIELD_SUM_UNITS;
        SUM(plane, i) = uvec2(0u);
    }
}
