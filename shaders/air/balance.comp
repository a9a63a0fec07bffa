// With no open side, no pressure can take the mean divergence away, so the air keeps it: it is
// squeezed evenly, as by a piston.
layout(local_size_x = 128) in;

#include "air/work.glsl"
#include "numerics/poisson.glsl"

void main() {
    OWN_CELL(i, cell)
    if (WORK(HALFWAY, i) > 0.0) {
        PLANE(RIGHT, i) += outflow_unit * float(double_of(outflow)) / float(open_cells);
    }
}
