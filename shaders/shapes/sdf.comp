// Sets each point's w to its distance from a shape that a user's GLSL defines.
#include "numerics/dispatch.glsl"
#include "shapes/sdf.glsl"

#include "user/sdf"

layout(local_size_x = 64) in;

layout(std430) restrict buffer mapped {
    vec4 points[];
};

uniform uint item_count;
uniform vecd box_min, box_max;

DEFINE_SDF(users_shape_at, USERS_DISTANCE)

void main() {
    OWN_ITEM(i, item_count)
    float step = max(1e-3 * largest(box_max - box_min), 1e-4 * largest(abs(box_max)));
    points[i].w = users_shape_at(vecd(points[i]), box_min, box_max, step).w;
}
