// Copies each particle to the spare storage.
layout(local_size_x = 256) in;

#define USES_SPARE
#include "generated/layout.glsl"

void main() {
    OWN_RECORD(i, r)
    store_spare(i, r);
}
