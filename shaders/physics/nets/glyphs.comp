// Draws each segment or triangle of a net as nine glyphs.
layout(local_size_x = 128) in;

#include "physics/nets/net.glsl"
#include "world/glyphs.glsl"

// The middles of the nine parts of a triangle, in ninths of two of its edges.
const vec2 MIDDLES[GLYPHS_PER_ELEMENT] =
    vec2[](vec2(1, 1), vec2(4, 1), vec2(7, 1), vec2(1, 4), vec2(4, 4), vec2(1, 7), vec2(2, 2),
           vec2(5, 2), vec2(2, 5));

uniform uint first_element, first_glyph, glyph_count;
uniform vec3 color;

void main() {
    OWN_ITEM(i, glyph_count)
    Element e = elements[first_element + i / GLYPHS_PER_ELEMENT];
    uint part = i % GLYPHS_PER_ELEMENT;
    vec3 a = widen(knot_offset(e.knots.x, e.knots.y));
    vec4 place = vec4(float(part) / 8.0 * a, 0.35 * NET(e.knots.x).spacing);
    if (e.count == 3u) {
        vec3 b = widen(knot_offset(e.knots.x, e.knots.z));
        place = vec4(mat2x3(a, b) * MIDDLES[part] / 9.0,
                     0.3 * max(max(length(a), length(b)), distance(a, b)));
    }
    place.xyz += motions[e.knots.x].high.xyz;
    glyphs[first_glyph + i] = Glyph(place * (1.0 - e.is_torn), vec4(color, 1.0));
}
