// The particles of the sorted points. A substep leaves the live storage as it is, and ends by
// storing each particle in the spare, so that it can be undone.
#include "generated/layout.glsl"

layout(std430) restrict readonly buffer point_origins {
    uint origins[];
};

VIEW(usamplerBuffer, point_origins, uint)

uint origin_of(uint i) {
    return FETCH(point_origins, uint, origins, i);
}

Record record_of(uint i) {
    return load_record(origin_of(i));
}

// Where the substep stores a particle. The points' order keeps neighbours together in memory.
// Beside MPM, which has its own order, each particle stays where it is.
uint destination_of(uint i) {
    return bool(COUPLED) ? origin_of(i) : i;
}
