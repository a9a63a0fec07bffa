// What colliders and sinks have decided for a particle's next move. Its column `limit` is zero if
// none is near. Otherwise it holds a normal and the least travel along that, in cells, or one of
// the values below.
#include "generated/layout.glsl"

// Between two substeps only a particle with a limit stores its motion, so one that has just come
// near a collider has none.
const vec4 WATCHED = vec4(0.0, 0.0, 0.0, -1.0);
const vec4 DOOMED = vec4(0.0, 0.0, 0.0, 1.0); // it goes at the end of this substep
const vec4 GONE = vec4(0.0, 0.0, 0.0, 2.0);   // the next sort leaves it behind
const float STEERED = 8.0;                    // in w: the rest is its travel

bool is_gone(Record r) {
#ifdef LANES_limit
    return get_limit(r) == GONE;
#else
    return false;
#endif
}
