// Marks a particle as removed. The column `grip` is zero while no collider or sink is near the
// particle, and otherwise holds the solver's contact history, or this value.
#include "world/position.glsl"

const vec4 GONE = vec4(0.0, 0.0, 0.0, 128.0); // the next sort leaves it behind

bool is_gone(Record r) {
    return get_grip(r).w == GONE.w;
}

// Whether a sort keeps the particle, which is at `place`.
bool is_present(Record r, Place place) {
    return !is_gone(r) && !is_outside(place.fraction, faces_from(place.cell));
}
