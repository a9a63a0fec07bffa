// The start of a pass that writes the picture or, for picking, the result in its place.
#include "numerics/dispatch.glsl"

layout(local_size_x = 64) in;

layout(std430) restrict buffer image {
    uint pixels[];
};
