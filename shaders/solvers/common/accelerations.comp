// After a trial substep, whose particles are the live ones: each one's change of velocity over dt,
// in the order of the spare storage, which holds them as they were. With residents, it goes to the
// column guest_push there, since their solver sorts them again.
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
#if HAS_RESIDENTS
    set_guest_push(before, is_resident(POINT(i)) ? get_guest_push(load_record(i)) : change / dt);
    store_spare(origins[i], before);
#else
    for (int axis = 0; axis < DIM; axis++) {
        accelerations[origins[i] * uint(DIM) + uint(axis)] = change[axis] / dt;
    }
#endif
}
