// Gives each particle's acceleration in a trial substep, in the order of the spare buffers, which
// hold the state before it. When COUPLED, the values go to the column guest_push of that state,
// since MPM sorts the particles again.
#define USES_SPARE
#include "generated/layout.glsl"
#include "solvers/common/work.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer point_origins {
    uint origins[];
};
layout(std430) restrict writeonly buffer solver_values {
    float accelerations[];
};

uniform float dt;

void main() {
    OWN_POINT(i)
    Record before;
#define LOAD_SPARE_LANE(lane, bit) before.lane = spare_##lane(origins[i]);
    EACH_LANE(LOAD_SPARE_LANE)
    vecd change = get_velocity(load_record(i)) - get_velocity(before);
#if COUPLED
    set_guest_push(before, is_mpm_point(POINT(i)) ? get_guest_push(load_record(i)) : change / dt);
    store_spare(origins[i], before);
#else
    for (int axis = 0; axis < DIM; axis++) {
        accelerations[origins[i] * uint(DIM) + uint(axis)] = change[axis] / dt;
    }
#endif
}
