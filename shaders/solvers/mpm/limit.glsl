// What the contact pass has decided for the next move of each particle in a job that is near a
// collider: a normal and the least travel along it, in cells; one of these; or GONE. It is zero for
// one that the pass does not visit, which need not store its motion between two substeps.
#include "world/fate.glsl"

const vec4 WATCHED = vec4(0.0, 0.0, 0.0, -1.0);
const vec4 DOOMED = vec4(0.0, 0.0, 0.0, 16.0); // it goes at the end of this substep
const float STEERED = 8.0;                     // in w: the rest is its travel

layout(std430) restrict buffer particle_limits {
    vec4 limits[];
};
