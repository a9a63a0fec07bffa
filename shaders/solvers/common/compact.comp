// Drops the removed particles. The first run counts each of the others, and once the counts have
// been scanned into places, a second run moves them to the spare storage.
layout(local_size_x = 256) in;

#define USES_SPARE
#include "world/fate.glsl"

layout(std430) restrict buffer kept_places {
    uint places[];
};

uniform bool moving;

void main() {
    OWN_RECORD(i, r)
    bool is_kept = is_present(r, place_of(r));
    if (!moving) {
        places[i] = uint(is_kept);
    } else if (is_kept) {
        store_spare(places[i], r);
    }
}
