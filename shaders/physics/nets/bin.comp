// Lists the knots for the sort into bins. Those of a removed net get the id 0, and are left out.
layout(local_size_x = 128) in;

#include "physics/nets/search.glsl"

layout(std430) restrict writeonly buffer given_points {
    ivec4 given[];
};

void main() {
    OWN_ITEM(i, knot_count)
    ivec3 at = widen(coordinates_of(vecd(motions[i].high)));
    given[i] = ivec4(at, NET(i).spacing > 0.0 ? i + 1u : 0u);
}
