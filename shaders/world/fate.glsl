// A particle's column `grip` is zero while no collider or sink is near it, and otherwise the
// solver's own, but for this value.
#include "generated/layout.glsl"

const vec4 GONE = vec4(0.0, 0.0, 0.0, 128.0); // the next sort leaves it behind

bool is_gone(Record r) {
#ifdef LANES_grip
    return get_grip(r).w == GONE.w;
#else
    return false;
#endif
}
