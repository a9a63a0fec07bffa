// A particle or glyph as pictures see it, whatever its solver and layout.
#include "view/camera.glsl"

#ifdef WIDE_BLOCK
WIDE_BLOCK(sprite_list)

Sprite load_sprite(uint i) {
    vec4 place = uintBitsToFloat(WIDE_LOAD(sprite_list, 2u * i));
    uvec4 looks = WIDE_LOAD(sprite_list, 2u * i + 1u);
    return Sprite(place.xyz, place.w, looks.x, looks.y, looks.z);
}

void store_sprite(uint i, Sprite sprite) {
    WIDE_STORE(sprite_list, 2u * i, floatBitsToUint(vec4(sprite.centre, sprite.spacing)));
    WIDE_STORE(sprite_list, 2u * i + 1u, uvec4(sprite.color, sprite.id, sprite.is_liquid, 0u));
}
#else
layout(std430) restrict buffer sprite_list {
    Sprite sprites[];
};
#define load_sprite(i) sprites[i]
#define store_sprite(i, sprite) sprites[i] = sprite
#endif

// The value that colours each sprite, and its speed.
layout(std430) restrict buffer sprite_values {
    vec2 values[];
};

uniform uint sprite_count;

const float SPHERE_RADIUS = 0.72; // in spacings: enough to close a square lattice
