// The contact pass's limit on the next move of each particle in a job that is near a collider. It
// is a normal and the least travel along it, in cells, or else GONE or one of the values below.
#include "world/fate.glsl"

const vec4 UNVISITED = vec4(0.0);                 // so the particle need not store its motion
const vec4 UNLIMITED = vec4(0.0, 0.0, 0.0, -1.0); // visited, and free to move
const vec4 IN_SINK = vec4(0.0, 0.0, 0.0, 16.0);   // removed at the end of this substep
const float STEERED = 8.0;                        // in w: xyz is the whole move

#ifdef WIDE_BLOCK // the limits are as large as a lane
WIDE_BLOCK(particle_limits)
#define load_limit(i) uintBitsToFloat(WIDE_LOAD(particle_limits, i))
#define store_limit(i, limit) WIDE_STORE(particle_limits, i, floatBitsToUint(limit))
#else
layout(std430) restrict buffer particle_limits {
    vec4 limits[];
};
#define load_limit(i) limits[i]
#define store_limit(i, limit) limits[i] = limit
#endif
