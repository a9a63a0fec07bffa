// What the contact pass has decided for the next move of each particle in a job that is near a
// collider: a normal and the least travel along it, in cells; zero; or one of these, or GONE.
#include "sim/fate.glsl"

// Between two substeps only a particle with a limit stores its motion, so one that has just come
// near a collider has none.
const vec4 WATCHED = vec4(0.0, 0.0, 0.0, -1.0);
const vec4 DOOMED = vec4(0.0, 0.0, 0.0, 16.0); // it goes at the end of this substep
const float STEERED = 8.0;                     // in w: the rest is its travel

layout(std430) restrict buffer particle_limits {
    vec4 limits[];
};
