// Makes a sprite, with no id, of each of a system's glyphs.
#include "numerics/dispatch.glsl"
#include "view/sprite.glsl"
#include "world/glyphs.glsl"

layout(local_size_x = 256) in;

uniform uint first_sprite, glyph_count;
uniform float metres; // in a camera unit

void main() {
    OWN_ITEM(i, glyph_count)
    vec4 place = glyphs[i].place / metres;
    vec3 centre = place.w > 0.0 ? domain_low + place.xyz : vec3(FAR, -FAR, 0.0);
    store_sprite(first_sprite + i, Sprite(centre, place.w, packUnorm4x8(glyphs[i].color), 0u, 0u));
    values[first_sprite + i] = vec2(0.0);
}
