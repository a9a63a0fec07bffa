// A particle as pictures see it, whatever its solver and layout.
#include "view/camera.glsl"

struct Dot {
    vec3 centre;
    float spacing;
    uint color; // with the opacity of its surface
    uint id;
    bool is_liquid;
};

layout(std430) restrict buffer dot_list {
    Dot dots[];
};

// What colours it, and its speed.
layout(std430) restrict buffer dot_values {
    vec2 values[];
};

uniform uint dot_count;

const float SPHERE_RADIUS = 0.72; // of the spacing: enough to close a square lattice
