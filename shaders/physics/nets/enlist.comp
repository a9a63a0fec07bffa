// Hands each knot to the sort.
layout(local_size_x = 128) in;

#include "physics/nets/search.glsl"
#include "physics/nets/turn.glsl"

layout(std430) restrict writeonly buffer given_points {
    ivec4 given[];
};

void main() {
    uint i = thread_index();
    if (i < knot_count) {
        ivec3 at = widen(coordinates_of(vecd(motions[i].high)));
        given[i] = ivec4(at, NET(i).spacing > 0.0 ? i + 1u : 0u);
    }
}
