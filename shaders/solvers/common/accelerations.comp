// Gives each particle's acceleration in a trial substep, in the order of the spare buffers, which
// hold the state before it. When COUPLED, the values go to the column guest_push of that state,
// since MPM sorts the particles again.
#define USES_SPARE
#include "solvers/common/records.glsl"

#if COUPLED
#include "constitutive/coupled_sph.glsl"
#else
uniform float dt;
#endif

layout(local_size_x = 256) in;

layout(std430) restrict writeonly buffer solver_values {
    float accelerations[];
};

void main() {
    OWN_RECORD(i, after)
    uint origin = bool(COUPLED) ? i : origin_of(i);
    Record before;
#define LOAD_SPARE_LANE(lane, bit) before.lane = fetch_spare_##lane(origin);
    EACH_LANE(LOAD_SPARE_LANE)
    vecd change = get_velocity(after) - get_velocity(before);
#if COUPLED
    bool is_sph = is_coupled_sph(get_material(after));
    set_guest_push(before, is_sph ? change / dt : get_guest_push(after));
    store_spare(origin, before);
#else
    for (int axis = 0; axis < DIM; axis++) {
        accelerations[origin * uint(DIM) + uint(axis)] = change[axis] / dt;
    }
#endif
}
