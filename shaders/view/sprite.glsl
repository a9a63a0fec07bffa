// A particle or glyph as pictures see it, whatever its solver and layout.
#include "view/camera.glsl"

layout(std430) restrict buffer sprite_list {
    Sprite sprites[];
};

// The value that colours each sprite, and its speed.
layout(std430) restrict buffer sprite_values {
    vec2 values[];
};

uniform uint sprite_count;

const float SPHERE_RADIUS = 0.72; // in spacings: enough to close a square lattice
