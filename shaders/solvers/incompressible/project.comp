// Subtracts the solution's gradient from each face's velocity, and applies the pressure to solids.
// FOR_VOLUME, it stores the gradient as the face's shift instead.
layout(local_size_x = 64) in;

#define POSE_ACCESS
#include "solvers/common/reaction.glsl"
#include "solvers/incompressible/grid.glsl"

const float MOST_SHIFT = 0.1; // in cells

void main() {
    OWN_NODE(DIM)
    uint low = index_of(cell - unit_along(axis));
    vec4 face = FACE(axis, i), flow = FLOW(axis, i);
    float rise = rounded_difference(solution_in(i), solution_in(low));
    float mobility = mobility_between(low, i);
#if FOR_VOLUME
    NEW_FLOW(axis, i).z = clamp(-mobility * rise, -MOST_SHIFT, MOST_SHIFT);
#else
    float kind = face.y == 0.0 ? UNKNOWN : mobility > 0.0 ? PROJECTED : flow.w;
    float velocity = face.y == 0.0 ? face.z : flow.z - mobility * rise;
    NEW_FLOW(axis, i) = vec4(velocity, flow.w == UNKNOWN ? velocity : flow.y, 0.0, kind);
    if (axis == 0) {
        NEW_CELL(i).w = solution_in(i).high;
    }
    if (face.y < 1.0 && rise != 0.0) {
        apply_reaction(uint(face.w), node_place(axis, cell),
                       (1.0 - face.y) * rise * vecd(unit_along(axis)));
    }
#endif
}
