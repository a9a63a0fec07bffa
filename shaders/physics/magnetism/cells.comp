// Takes each cell's sums, and zeroes them.
layout(local_size_x = 256) in;

#include "physics/magnetism/box.glsl"

void main() {
    OWN_CELL(i, cell)
    for (int plane = 0; plane < SUMMED; plane++) {
        CELL(plane, i) = float(double_of(SUM(plane, i))) / SUM_UNITS;
        SUM(plane, i) = uvec2(0u);
    }
}
