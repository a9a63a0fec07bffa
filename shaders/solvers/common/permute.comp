// Copies the particles to the spare buffers, in the order of the sorted points.
#define USES_SPARE
#include "generated/layout.glsl"
#include "numerics/dispatch.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer point_origins {
    uint origins[];
};

uniform uint point_count;

void main() {
    OWN_ITEM(i, point_count)
    store_spare(i, load_record(origins[i]));
}
