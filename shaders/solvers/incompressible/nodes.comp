// Between stages: copies the faces to rows or, if `importing`, takes each face's component back.
layout(local_size_x = 256) in;

#include "solvers/incompressible/grid.glsl"
#include "world/node.glsl"
#include "world/tally.glsl"

uniform bool importing;
uniform float cell_volume;

void main() {
    OWN_NODE(DIM)
    float mass = FACE(axis, i).x, velocity = FLOW(axis, i).x;
    if (!importing) {
        node_row[node] = NodeRow(ivec4(widen(grid_corner + cell), axis),
                                 velocity * vec3(widen(unit_along(axis))), mass * cell_volume);
    } else if (mass > 0.0) {
        NEW_FLOW(axis, i).x = node_row[node].velocity[axis];
        tally_momentum(FROM_SCRIPT, mass_scale * mass * (node_row[node].velocity[axis] - velocity) *
                                        vecd(unit_along(axis)));
    }
}
