// Finds the sprite at a pixel. The first run finds the nearest depth, and the second the id there.
#include "view/image.glsl"
#include "view/sprite.glsl"

uniform vec2 picked_pixel;
uniform bool naming;

const float LEAST_REACH = 3.0; // in pixels, so that a small sprite can be hit

void main() {
    OWN_ITEM(i, sprite_count)
    Sprite sprite = load_sprite(i);
    vec3 seen = project(sprite.centre);
    float radius = max(sprite.spacing * focal_length / seen.z, LEAST_REACH);
    float across = distance(picked_pixel, seen.xy) / radius;
    if (across < 1.0 && seen.z > NEAR) {
        uint depth = floatBitsToUint(seen.z - sprite.spacing * sqrt(1.0 - across * across));
        if (!naming) {
            atomicMin(pixels[PICK_PARTICLE_DEPTH], depth);
        } else if (depth == pixels[PICK_PARTICLE_DEPTH]) {
            atomicMin(pixels[PICK_PARTICLE], sprite.id);
        }
    }
}
