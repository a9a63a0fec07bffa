// Finds which of an emitter's points are outside every collider.
layout(local_size_x = 256) in;

#include "numerics/dispatch.glsl"
#include "rigid/sight.glsl"

layout(std430) restrict readonly buffer emitter_points {
    vec4 points[]; // in cells
};
layout(std430) restrict writeonly buffer outcome {
    uint has_room[];
};

uniform uint point_count;

void main() {
    OWN_ITEM(i, point_count)
    has_room[i] = uint(nearest_collider(vecd(points[i]), 1.0, IS_SINK).w >= -ON_SURFACE);
}
